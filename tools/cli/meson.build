cli_dep = declare_dependency(
  include_directories: tools_include,
  dependencies: os_dep,
  link_with: static_library('cli', 'arguments.c', 'json.c', 'progress.c',
    include_directories: tools_include,
    dependencies: os_dep,
  ),
)
