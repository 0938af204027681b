search_tests = executable('test-search',
  'history_test.c', 'parts_test.c', 'search_test.c', 'timing_test.c',
  dependencies: [check_dep, search_dep],
)
test('search', search_tests, kwargs: test_defaults)
# The other tests have one thread, and would take minutes under ThreadSanitizer.
test('search-threads', search_tests, args: 'threads', suite: 'threaded', kwargs: test_defaults)
