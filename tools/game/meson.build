game_dep = declare_dependency(
  dependencies: [cli_dep, client_dep, record_dep],
  link_with: static_library('game', 'control.c', 'ladder.c', 'japanese_words.c',
    'settings.c', 'storage.c', 'tree.c', 'turn.c',
    dependencies: [cli_dep, client_dep, record_dep],
  ),
)
