test('search',
  executable('test-search', 'parts_test.c', 'search_test.c', 'timing_test.c', eval_setup,
    dependencies: [check_dep, search_dep],
  ),
  suite: 'threaded',
  kwargs: test_defaults,
)
