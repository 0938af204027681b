foreach part : ['check', 'convert', 'find', 'print', 'show']
  test('kifu-' + part, find_program(part + '_test.sh'),
    depends: tokin_kifu,
    suite: 'kifu',
    kwargs: test_defaults,
  )
endforeach
