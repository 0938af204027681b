default_book = custom_target(
  input: meson.project_source_root() / 'book' / 'tokin.book',
  output: 'default_book.c',
  command: [embed, 'default_book', '@INPUT@', '@OUTPUT@'],
)

book_dep = declare_dependency(
  dependencies: shogi_dep,
  link_with: static_library('book',
    'apery.c',
    'binary.c',
    'book.c',
    'db.c',
    'db_index.c',
    'learning.c',
    'sbk.c',
    'source.c',
    'table.c',
    'ybb.c',
    default_book,
    dependencies: shogi_dep,
  ),
)
