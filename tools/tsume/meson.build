tokin_tsume = executable('tokin-tsume',
  'answer.c',
  'batch.c',
  'main.c',
  'problems.c',
  'report_json.c',
  'report_kif.c',
  'report_text.c',
  'solution.c',
  'soundness.c',
  dependencies: [cli_dep, client_dep, mate_dep, record_dep],
  install: true,
)
programs += tokin_tsume
