page_sources = []
foreach name : [
  'page.html', 'page.css',
  'dom.js', 'review.js', 'position.js', 'board.js', 'graph.js', 'panels.js', 'main.js',
]
  page_sources += custom_target(
    input: 'page' / name,
    output: name.underscorify() + '.c',
    command: [embed, name.underscorify(), '@INPUT@', '@OUTPUT@'],
  )
endforeach

tokin_analyze = executable('tokin-analyze',
  'analyst.c',
  'annotate.c',
  'epd.c',
  'games.c',
  'graph.c',
  'json_lines.c',
  'judge.c',
  'main.c',
  'opinion.c',
  'page.c',
  'panel.c',
  'printing.c',
  'review.c',
  'score.c',
  'settings.c',
  'suite.c',
  'summary.c',
  'wording.c',
  page_sources,
  dependencies: [cli_dep, client_dep, record_dep],
  install: true,
)
programs += tokin_analyze
