# One static library a layer. Each `*_dep` brings the layers below it.
src_include = include_directories('.')

subdir('os')
subdir('shogi')
subdir('record')
subdir('eval')
subdir('book')
subdir('mate')
subdir('search')
subdir('engine')
subdir('api')
if meson.is_subproject()
  subdir_done()
endif
subdir('messages')
subdir('usi')

tokin = executable('tokin', 'main.c', dependencies: [messages_dep, usi_dep], install: true)
programs += tokin
