embed_as_c = generator(embed,
  output: '@PLAINNAME@.c',
  arguments: ['@EXTRA_ARGS@', '@INPUT@', '@OUTPUT@'],
)
web_parts = []
foreach name : ['web.css', 'dom.js', 'position.js', 'review.js', 'board.js', 'graph.js', 'moves.js']
  web_parts += embed_as_c.process(name, extra_args: name.underscorify())
endforeach

web_dep = declare_dependency(
  dependencies: review_dep,
  link_with: static_library('web', 'web.c', web_parts, dependencies: review_dep),
)
