foreach name : ['commands', 'playing', 'steering', 'yaneuraou']
  test('usi-' + name, node, args: files(name + '.mjs'), suite: 'threaded', kwargs: test_defaults)
endforeach
