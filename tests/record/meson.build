record_support_dep = declare_dependency(
  dependencies: [check_dep, record_dep],
  link_with: static_library('record-support', 'random_record.c', 'support.c',
    dependencies: [check_dep, record_dep],
  ),
)

test('record',
  executable('test-record',
    'json_test.c',
    'dialect_test.c',
    'notation_test.c',
    'public_data_test.c',
    'reader_test.c',
    'round_trip_test.c',
    'rules_test.c',
    'strategy_test.c',
    'tree_test.c',
    dependencies: record_support_dep,
  ),
  kwargs: test_defaults,
)

test('record-referees',
  executable('test-record-referees', 'referee_test.c',
    dependencies: [client_dep, record_support_dep],
  ),
  kwargs: test_defaults,
)
