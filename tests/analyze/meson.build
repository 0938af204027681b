test('analyze', find_program('analyze_test.sh'),
  depends: [tokin, tokin_analyze, stand_in],
  suite: 'threaded',
  kwargs: test_defaults,
)
test('analyze-page', find_program('page_test.mjs'),
  depends: [tokin_analyze, stand_in],
  kwargs: test_defaults,
)
test('analyze-folders', find_program('folders_test.sh'),
  depends: [tokin, tokin_analyze, stand_in],
  suite: 'threaded',
  kwargs: test_defaults,
)
