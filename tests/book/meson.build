test('book',
  executable('test-book', 'book_test.c', dependencies: [book_dep, check_dep]),
  kwargs: test_defaults,
)
test('book-program', find_program('program_test.sh'), kwargs: test_defaults)
