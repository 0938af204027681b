test('tsume', node,
  args: files('tsume.mjs'),
  depends: tokin_tsume,
  suite: 'threaded',
  kwargs: test_defaults,
)
