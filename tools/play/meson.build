play_dep = declare_dependency(
  dependencies: [game_dep, mate_dep, review_dep],
  link_with: static_library('play',
    'advice.c',
    'board.c',
    'commands.c',
    'editor.c',
    'entry.c',
    'files.c',
    'help.c',
    'review.c',
    'screen.c',
    'solve.c',
    'words.c',
    dependencies: [game_dep, mate_dep, review_dep],
  ),
)

tokin_play = executable('tokin-play', 'main.c', dependencies: play_dep, install: true)
programs += tokin_play
