match_dep = declare_dependency(
  dependencies: [book_dep, cli_dep, client_dep, record_dep],
  link_with: static_library('match',
    'archive.c',
    'command_line.c',
    'display.c',
    'game.c',
    'journal.c',
    'key_values.c',
    'merge.c',
    'openings.c',
    'players.c',
    'report.c',
    'runner.c',
    'schedule.c',
    'settings.c',
    'standings.c',
    'statistics.c',
    dependencies: [book_dep, cli_dep, client_dep, record_dep],
  ),
)

tokin_match = executable('tokin-match', 'main.c', dependencies: match_dep, install: true)
programs += tokin_match
