test('limits', find_program('limits_test.sh'), depends: programs, kwargs: test_defaults)
