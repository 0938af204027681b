board_page = []
foreach name : [
  'index.html', 'icon.svg', 'style.css', 'japanese.js', 'connection.js', 'display.js', 'stage.js',
  'gestures.js', 'editor.js', 'scoresheet.js', 'playing.js', 'study.js', 'practice.js',
  'dialogs.js', 'main.js',
]
  board_page += embed_as_c.process('page' / name, extra_args: name.underscorify())
endforeach

tokin_board = executable('tokin-board',
  'adviser.c',
  'background.c',
  'exercises.c',
  'http.c',
  'library.c',
  'main.c',
  'orders.c',
  'playing.c',
  'practice.c',
  'reviewer.c',
  'room.c',
  'server.c',
  'state.c',
  'study.c',
  client_system / 'system.c',
  board_page,
  c_args: os_arguments,
  dependencies: [book_dep, game_dep, mate_dep, web_dep],
  install: true,
)
programs += tokin_board
