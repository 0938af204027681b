client_system = host_machine.system() == 'windows' ? 'windows' : 'posix'
client_sources = files(
  'channel.c',
  'flags.c',
  'game_clock.c',
  'go.c',
  'info.c',
  'launcher.c',
  'listener.c',
  'option.c',
  'referee.c',
  'recording.c',
  'setoption.c',
  'usi_engine.c',
  client_system / 'process.c',
  client_system / 'socket.c',
  client_system / 'user.c',
)
client_arguments = os_arguments
client_libraries = [cli_dep, shogi_dep]

if client_system == 'windows'
  client_sources += files('windows/pipe.c')
  client_libraries += cc.find_library('ws2_32')
else
  # macOS lacks the first, and older Android the second.
  foreach name : ['pipe2', 'posix_spawn_file_actions_addchdir_np']
    if cc.has_function(name)
      client_arguments += '-DHAVE_' + name.to_upper()
    endif
  endforeach
endif

client_dep = declare_dependency(
  include_directories: tools_include,
  dependencies: client_libraries,
  link_with: static_library('client', client_sources,
    c_args: client_arguments,
    include_directories: tools_include,
    implicit_include_directories: false, # or our process.h would hide the system's
    dependencies: client_libraries,
  ),
)
