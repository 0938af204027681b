record_sources = files(
  'audit.c',
  'bod.c',
  'builder.c',
  'builder_headers.c',
  'codec.c',
  'collection.c',
  'csa_move.c',
  'csa_read.c',
  'csa_write.c',
  'diagram.c',
  'evaluation.c',
  'finish.c',
  'japanese.c',
  'jkf_read.c',
  'jkf_write.c',
  'json.c',
  'json_tree.c',
  'kif_read.c',
  'kif_write.c',
  'line_source.c',
  'move_pattern.c',
  'notation.c',
  'psn_brackets.c',
  'psn_read.c',
  'psn_write.c',
  'reader.c',
  'record.c',
  'scan.c',
  'start.c',
  'strategy.c',
  'usi_line.c',
  'western.c',
  'writer.c',
)

record_libraries = [shogi_dep]
if host_machine.system() == 'windows'
  record_sources += files('windows/codec.c')
else
  record_sources += files('posix/codec.c')
  record_libraries += dependency('iconv')
endif

record_dep = declare_dependency(
  dependencies: record_libraries,
  link_with: static_library('record', record_sources, dependencies: record_libraries),
)
