# The library is made of the objects that the programs are made of. They are linked into one plain
# object, in which every name but tokin_* is then made local.
api_layers = []
foreach layer : [os_dep, shogi_dep, record_dep, eval_dep, book_dep, mate_dep, search_dep, engine_dep]
  api_layers += layer.as_link_whole()
endforeach
api_archive = static_library('api', 'api.c', 'board.c', 'engine.c', 'record.c',
  # Nothing that a call changes is read after its longjmp.
  c_args: cc.get_supported_arguments('-Wno-clobbered'),
  dependencies: api_layers,
)

api_link = [cc.cmd_array(), '-r', '-nostdlib', '-fPIC', assembler_arguments]
if get_option('b_lto')
  api_link += cc.get_id() == 'gcc' ? ['-flto=auto', '-flinker-output=nolto-rel'] : ['-flto']
endif
if host_machine.system() == 'darwin'
  api_link += '-Wl,-exported_symbol,_tokin_*'
endif
api_object = custom_target(
  input: [api_archive.extract_all_objects(recursive: false), api_archive],
  output: 'linked.o',
  command: [api_link, '-o', '@OUTPUT@', '@INPUT@'],
)

if host_machine.system() != 'darwin'
  objcopy = find_program(
    run_command(cc.cmd_array(), '-print-prog-name=objcopy', check: true).stdout().strip(),
    'llvm-objcopy',
    required: false,
  )
  if objcopy.found()
    api_object = custom_target(
      input: api_object,
      output: 'tokin.o',
      command: [objcopy, '--wildcard', '--keep-global-symbol=tokin_*', '@INPUT@', '@OUTPUT@'],
    )
  endif
endif

api_libraries = both_libraries('tokin', api_object,
  dependencies: os_libraries,
  link_args: host_machine.system() == 'windows' ? '-static' : [],
  link_language: 'c',
  soversion: host_machine.system() == 'windows' ? '' : '0',
  override_options: 'b_lto=false',
  install: not meson.is_subproject(),
)

# A copy, so that a parent project sees none of the other headers.
api_header = configure_file(input: '../tokin.h', output: 'tokin.h', copy: true)
tokin_dep = declare_dependency(
  include_directories: '.',
  dependencies: os_libraries,
  link_with: api_libraries.get_static_lib(),
)
meson.override_dependency('tokin', tokin_dep)

if not meson.is_subproject()
  alias_target('library', api_libraries.get_shared_lib(), api_libraries.get_static_lib())
  install_headers(api_header)
  import('pkgconfig').generate(api_libraries,
    description: 'Shogi rules, game records, opening books and an engine',
  )
endif
