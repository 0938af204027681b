test('play-tree',
  executable('test-play', 'tree_test.c', dependencies: [check_dep, play_dep]),
  kwargs: test_defaults,
)
foreach name : ['rules', 'engine', 'files', 'terminal', 'japanese']
  test('play-' + name, find_program(name + '_test.sh'),
    depends: [tokin, tokin_play, stand_in],
    suite: name in ['engine', 'terminal'] ? ['threaded'] : [],
    kwargs: test_defaults,
  )
endforeach
