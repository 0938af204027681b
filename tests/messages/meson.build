test('messages', node, args: files('catalogue.mjs'), kwargs: test_defaults)
test('messages-programs', find_program('language_test.sh'),
  depends: [gathered_programs, stand_in],
  kwargs: test_defaults,
)
