test('train',
  executable('test-train', 'train_test.c', dependencies: [check_dep, train_dep]),
  suite: 'threaded',
  kwargs: test_defaults,
)
test('train-program', find_program('program_test.sh'), suite: 'threaded', kwargs: test_defaults)
