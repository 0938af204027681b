test('record',
  executable('test-record',
    'tree_test.c',
    dependencies: [check_dep, record_dep],
  ),
  kwargs: test_defaults,
)
