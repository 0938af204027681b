test('csa',
  executable('test-csa', 'protocol_test.c', dependencies: [check_dep, csa_dep]),
  kwargs: test_defaults,
)

foreach area : ['play', 'connection']
  test('csa-' + area,
    find_program(area + '_test.sh'),
    depends: [stand_in, tokin, tokin_csa],
    suite: 'threaded',
    kwargs: test_defaults,
  )
endforeach
