test('xboard',
  executable('test-xboard', 'dialect_test.c', 'pace_test.c', dependencies: [check_dep, xboard_dep]),
  kwargs: test_defaults,
)

test('xboard-session',
  find_program('session_test.sh'),
  depends: [stand_in, tokin, tokin_xboard],
  suite: 'threaded',
  kwargs: test_defaults,
)
