record_sources = files(
  'csa_write.c',
  'finish.c',
  'record.c',
)

record_dep = declare_dependency(
  include_directories: tools_include,
  dependencies: [shogi_dep, cli_dep],
  link_with: static_library('record', record_sources, dependencies: [shogi_dep, cli_dep]),
)
