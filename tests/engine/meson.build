engine_tests = executable('test-engine', 'engine_test.c', dependencies: [check_dep, engine_dep])
test('engine', engine_tests, suite: 'threaded', kwargs: test_defaults)
