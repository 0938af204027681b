project('tokin', 'c',
  version: '0.1.0',
  meson_version: '>= 0.63',
  default_options: [
    'c_std=c17',
    'buildtype=release',
    'warning_level=3',
    'b_lto=true',
    'b_ndebug=if-release',
  ],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-DTOKIN_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat=2', '-Wundef',
  ),
  language: 'c',
)

assembler_arguments = []
if host_machine.system() == 'windows'
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', language: 'c')
  # Windows aligns the stack to 16 bytes, yet gcc spills wider vectors as if they were aligned.
  if cc.get_id() == 'gcc' and host_machine.cpu_family() == 'x86_64'
    assembler_arguments += '-Wa,-muse-unaligned-vector-move'
  endif
else
  add_project_arguments('-fvisibility=hidden', language: 'c')
endif
add_project_arguments(assembler_arguments, language: 'c')
add_project_link_arguments(assembler_arguments, language: 'c')

embed = executable('embed', 'tools/embed/embed.c', native: true)

programs = []
subdir('src')
# A parent project wants only the library.
if meson.is_subproject()
  subdir_done()
endif
subdir('tools')

# Tools look for the engine beside them, so a build gathers all programs in bin/, as an install does.
shell = find_program('sh', required: false)
if shell.found()
  gathered_programs = custom_target('gather',
    input: programs,
    output: 'bin.stamp',
    command: [shell, '-c', 'mkdir -p bin && ln -f "$@" bin && touch "$0"', '@OUTPUT@', '@INPUT@'],
    build_by_default: true,
  )
endif

# Each man page is made of its program's --help, so the program must be able to run here.
if shell.found() and host_machine.system() != 'windows' and meson.can_run_host_binaries()
  manuals = []
  foreach program : programs
    manuals += custom_target(
      output: program.name() + '.6',
      command: [shell, files('tools/release/man_page'), program],
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man6',
    )
  endforeach
  alias_target('manuals', manuals)
endif

# The test harness needs POSIX. A build for Windows is tested from outside, by .ci/platforms.
if host_machine.system() == 'windows'
  executable('stand-in', 'tests/client/stand_in.c', dependencies: [cli_dep, shogi_dep])
else
  subdir('tests')
endif
