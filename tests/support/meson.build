check_dep = declare_dependency(
  include_directories: tests_include,
  dependencies: shogi_dep,
  link_with: static_library('check', 'check.c', 'positions.c',
    c_args: '-D_GNU_SOURCE',
    include_directories: tests_include,
    dependencies: shogi_dep,
  ),
)
