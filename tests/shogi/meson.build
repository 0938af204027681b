test('shogi',
  executable('test-shogi',
    'checks_test.c',
    'movegen_test.c',
    'public_data_test.c',
    dependencies: check_dep,
  ),
  kwargs: test_defaults,
)
