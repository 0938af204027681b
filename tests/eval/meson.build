test('eval',
  executable('test-eval', 'eval_test.c', eval_setup, dependencies: [check_dep, eval_dep]),
  kwargs: test_defaults,
)
