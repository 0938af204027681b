tokin_kifu = executable('tokin-kifu',
  'check.c',
  'convert.c',
  'destination.c',
  'input.c',
  'main.c',
  'name_set.c',
  'points.c',
  'style.c',
  dependencies: [cli_dep, record_dep],
  install: true,
)
programs += tokin_kifu
