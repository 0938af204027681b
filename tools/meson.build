# Tools include their own headers from here, as "client/usi_engine.h", and the engine's from src.
tools_include = include_directories('.')

subdir('cli')
subdir('client')
subdir('train')
subdir('book')
subdir('match')
subdir('csa')
subdir('xboard')
subdir('kifu')
subdir('analyze')
subdir('play')
subdir('tsume')
