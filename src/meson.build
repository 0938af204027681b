# One static library a layer. Each `*_dep` brings the layers below it.
src_include = include_directories('.')

subdir('os')
subdir('shogi')
