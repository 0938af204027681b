os_sources = files(
  'cpu.c',
  'encoding.c',
  'error.c',
  'file.c',
  'line_reader.c',
  'memory.c',
  'path.c',
  'text.c',
  'thread.c',
  'translation.c',
)
os_arguments = []
os_link_arguments = []

if host_machine.system() == 'windows'
  os_sources += files(
    'windows/clock.c',
    'windows/console.c',
    'windows/file.c',
    'windows/locale.c',
    'windows/numa.c',
    'windows/pages.c',
    'windows/path.c',
    'windows/start.c',
    'windows/thread.c',
    'windows/wide.c',
  )
  os_arguments += ['-D_WIN32_WINNT=0x0601', '-DWIN32_LEAN_AND_MEAN', '-DNOGDI']
  os_libraries = []
  # Programs start in windows/start.c, need no DLL of the compiler's, and have a stack for a search.
  os_link_arguments += ['-municode', '-static', '-Wl,--stack,8388608']
else
  os_sources += files(
    'posix/clock.c',
    'posix/file.c',
    'posix/locale.c',
    'posix/numa.c',
    'posix/pages.c',
    'posix/thread.c',
  )
  os_arguments += '-D_GNU_SOURCE'
  os_libraries = [dependency('threads'), cc.find_library('m', required: false)]
endif

os_dep = declare_dependency(
  include_directories: src_include,
  dependencies: os_libraries,
  link_args: os_link_arguments,
  link_with: static_library('os', os_sources,
    c_args: os_arguments,
    include_directories: src_include,
    dependencies: os_libraries,
  ),
)
