page_parts = []
foreach name : ['page.html', 'page.css', 'page.js']
  page_parts += embed_as_c.process(name, extra_args: name.underscorify())
endforeach

tokin_analyze = executable('tokin-analyze',
  'epd.c',
  'games.c',
  'json_lines.c',
  'main.c',
  'suite.c',
  'summary.c',
  page_parts,
  dependencies: web_dep,
  install: true,
)
programs += tokin_analyze
