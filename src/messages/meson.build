messages_sources = files(
  'ja/analyze.c',
  'ja/board.c',
  'ja/book.c',
  'ja/client.c',
  'ja/common.c',
  'ja/csa.c',
  'ja/engine.c',
  'ja/kifu.c',
  'ja/match.c',
  'ja/page.c',
  'ja/play.c',
  'ja/records.c',
  'ja/rules.c',
  'ja/train.c',
  'ja/tsume.c',
  'ja/xboard.c',
  'language.c',
)

messages_dep = declare_dependency(
  dependencies: os_dep,
  link_with: static_library('messages', messages_sources, dependencies: os_dep),
)
