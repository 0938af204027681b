engine_dep = declare_dependency(
  dependencies: [book_dep, search_dep],
  link_with: static_library('engine',
    'engine.c',
    'learner.c',
    'level.c',
    dependencies: [book_dep, search_dep],
  ),
)
