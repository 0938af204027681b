play_dep = declare_dependency(
  dependencies: [cli_dep, client_dep, mate_dep, record_dep],
  link_with: static_library('play',
    'advice.c',
    'board.c',
    'commands.c',
    'control.c',
    'editor.c',
    'entry.c',
    'help.c',
    'launch.c',
    'players.c',
    'screen.c',
    'session.c',
    'settings.c',
    'sheet.c',
    'solve.c',
    'storage.c',
    'turn.c',
    'words.c',
    dependencies: [cli_dep, client_dep, mate_dep, record_dep],
  ),
)

tokin_play = executable('tokin-play', 'main.c', dependencies: play_dep, install: true)
programs += tokin_play
