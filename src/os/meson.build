os_sources = files(
  'cpu.c',
  'encoding.c',
  'error.c',
  'file.c',
  'line_reader.c',
  'memory.c',
  'text.c',
  'thread.c',
)
os_system_sources = files(
  'posix/clock.c',
  'posix/codec.c',
  'posix/environment.c',
  'posix/file.c',
  'posix/interrupt.c',
  'posix/pages.c',
  'posix/process.c',
  'posix/socket.c',
  'posix/thread.c',
  'posix/user.c',
)
os_system_libraries = [dependency('threads'), cc.find_library('m', required: false)]

os_dep = declare_dependency(
  include_directories: src_include,
  dependencies: os_system_libraries,
  link_with: static_library('os', os_sources, os_system_sources,
    c_args: '-D_GNU_SOURCE',
    include_directories: src_include,
    dependencies: os_system_libraries,
  ),
)
