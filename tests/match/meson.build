test('match',
  executable('test-match',
    'bookkeeping_test.c',
    'statistics_test.c',
    dependencies: [check_dep, match_dep],
  ),
  kwargs: test_defaults,
)

foreach area : ['play', 'fault', 'resume']
  test('match-' + area,
    find_program(area + '_test.sh'),
    depends: [stand_in, tokin, tokin_match],
    suite: 'threaded',
    kwargs: test_defaults,
  )
endforeach
