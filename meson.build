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

subdir('src')
subdir('tools')
subdir('tests')
