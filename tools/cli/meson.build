cli_dep = declare_dependency(
  include_directories: tools_include,
  dependencies: [messages_dep, record_dep],
  link_with: static_library('cli', 'arguments.c', 'hash_table.c', 'many_files.c',
    'printable.c', 'progress.c',
    include_directories: tools_include,
    dependencies: [messages_dep, record_dep],
  ),
)
