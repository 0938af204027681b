# The suites of other tools use it too, as $TOKIN_BUILD/tests/client/stand-in.
stand_in = executable('stand-in', 'stand_in.c', dependencies: [cli_dep, shogi_dep])

test('client',
  executable('test-client',
    'engine_test.c',
    'game_clock_test.c',
    'listener_test.c',
    'process_test.c',
    'protocol_test.c',
    'referee_test.c',
    dependencies: [check_dep, client_dep],
  ),
  depends: stand_in,
  suite: 'threaded',
  kwargs: test_defaults,
)
