match_dep = declare_dependency(
  dependencies: [cli_dep, client_dep, record_dep],
  link_with: static_library('match',
    'adjudicator.c',
    'archive.c',
    'bout.c',
    'command_line.c',
    'display.c',
    'journal.c',
    'key_values.c',
    'ledger.c',
    'lineup.c',
    'merge.c',
    'openings.c',
    'player_flags.c',
    'report.c',
    'report_json.c',
    'runner.c',
    'schedule.c',
    'settings.c',
    'standings.c',
    'statistics.c',
    'workers.c',
    dependencies: [cli_dep, client_dep, record_dep],
  ),
)

tokin_match = executable('tokin-match', 'main.c', dependencies: match_dep, install: true)
programs += tokin_match
