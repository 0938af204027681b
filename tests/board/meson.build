board_programs = [tokin, tokin_board]
test('board', find_program('server_test.mjs'),
  depends: board_programs,
  suite: 'threaded',
  kwargs: test_defaults,
)
test('board-page', find_program('page_test.mjs'), depends: board_programs, kwargs: test_defaults)
