review_dep = declare_dependency(
  dependencies: [cli_dep, client_dep, record_dep],
  link_with: static_library('review',
    'analysis.c',
    'annotate.c',
    'engine_pool.c',
    'review.c',
    'wording.c',
    dependencies: [cli_dep, client_dep, record_dep],
  ),
)
