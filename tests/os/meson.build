test('os', executable('test-os', 'os_test.c', 'text_test.c', dependencies: check_dep), kwargs: test_defaults)
test('os-files', find_program('file_test.sh'), kwargs: test_defaults)
