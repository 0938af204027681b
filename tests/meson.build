# Every suite speaks TAP. Suites named "threaded" also run under ThreadSanitizer.
tests_include = include_directories('.')
test_environment = environment({
  'LC_ALL': 'C.UTF-8',
  'TOKIN_SOURCE': meson.project_source_root(),
  'TOKIN_BUILD': meson.project_build_root(),
})
test_defaults = {'protocol': 'tap', 'env': test_environment, 'timeout': 600}

node = find_program('node', required: false, disabler: true)

subdir('support')
subdir('os')
subdir('shogi')
subdir('mate')
subdir('eval')
subdir('book')
subdir('search')
subdir('engine')
subdir('usi')
subdir('train')
subdir('client')
subdir('match')
subdir('csa')
subdir('xboard')
subdir('record')
subdir('kifu')
subdir('api')
subdir('analyze')
subdir('play')
subdir('tsume')
subdir('board')
subdir('messages')
subdir('limits')
subdir('fuzz')
