foreach name : ['commands', 'playing', 'steering']
  test('usi-' + name, node, args: files(name + '.mjs'), suite: 'threaded', kwargs: test_defaults)
endforeach
