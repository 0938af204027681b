csa_dep = declare_dependency(
  dependencies: [cli_dep, client_dep, record_dep],
  link_with: static_library('csa',
    'game.c',
    'scoresheet.c',
    'server.c',
    'session.c',
    'summary.c',
    dependencies: [cli_dep, client_dep, record_dep],
  ),
)

tokin_csa = executable('tokin-csa', 'main.c', dependencies: csa_dep, install: true)
programs += tokin_csa
