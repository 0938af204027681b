xboard_dep = declare_dependency(
  dependencies: [cli_dep, client_dep],
  link_with: static_library('xboard',
    'adapter.c',
    'commands.c',
    'dialect.c',
    'loop.c',
    'pace.c',
    dependencies: [cli_dep, client_dep],
  ),
)

tokin_xboard = executable('tokin-xboard', 'main.c', dependencies: xboard_dep, install: true)
programs += tokin_xboard
