page_parts = []
foreach name : ['page.html', 'page.css', 'page.js']
  page_parts += embed_as_c.process(name, extra_args: name.underscorify())
endforeach

tokin_analyze = executable('tokin-analyze',
  'batch.c',
  'cache.c',
  'epd.c',
  'games.c',
  'index_page.c',
  'json_lines.c',
  'main.c',
  'player_report.c',
  'suite.c',
  'summary.c',
  page_parts,
  dependencies: web_dep,
  install: true,
)
programs += tokin_analyze
