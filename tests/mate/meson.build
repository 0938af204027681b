mate_tests = executable('test-mate',
  'defence_test.c',
  'exhaustive.c',
  'exhaustive_test.c',
  'path_test.c',
  'problems.c',
  'quiet_test.c',
  'solver_test.c',
  'table_test.c',
  dependencies: [check_dep, mate_dep],
)
mate_thread_tests = executable('test-mate-threads', 'problems.c', 'threads_test.c',
  dependencies: [check_dep, mate_dep],
)

refereed = files('refereed.mjs')
test('mate', node, args: [refereed, mate_tests], kwargs: test_defaults)
test('mate-threads', node,
  args: [refereed, mate_thread_tests],
  suite: 'threaded',
  kwargs: test_defaults,
)
test('mate-usi', node, args: files('go_mate.mjs'), suite: 'threaded', kwargs: test_defaults)
