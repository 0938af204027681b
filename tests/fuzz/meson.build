fuzz_support_dep = declare_dependency(
  compile_args: ['-D_GNU_SOURCE', '-DPROJECT_ROOT="@0@"'.format(meson.project_source_root())],
  include_directories: tests_include,
  dependencies: shogi_dep,
)
fuzz_target = static_library('fuzz-target', 'target.c', dependencies: fuzz_support_dep)
fuzz_seeded = static_library('fuzz-seeded', 'mutator.c', 'seeded.c', dependencies: fuzz_support_dep)

# Two programs, since the engine and the tools use some of the same names.
fuzz_groups = {
  'engine': {
    'sources': ['book_targets.c', 'train_targets.c', 'usi_targets.c'],
    'objects': [],
    'dependencies': [fuzz_support_dep, random_network_dep, train_dep, usi_dep],
  },
  'tools': {
    'sources': [
      'http_target.c', 'peers.c', 'protocol_targets.c', 'record_targets.c', 'state_targets.c',
    ],
    'objects': [tokin_analyze.extract_objects('epd.c'), tokin_board.extract_objects('http.c')],
    'dependencies': [fuzz_support_dep, csa_dep, xboard_dep, play_dep, match_dep, review_dep],
  },
}

foreach name, group : fuzz_groups
  seeded = executable('seeded-' + name, group['sources'],
    objects: group['objects'],
    link_with: [fuzz_seeded, fuzz_target],
    dependencies: group['dependencies'],
  )
  test('fuzz-' + name, seeded, kwargs: test_defaults)

  # Only the build that ./run makes can link these.
  executable('fuzz-' + name, 'libfuzzer.c',
    objects: [seeded.extract_all_objects(recursive: true)],
    link_with: fuzz_target,
    link_args: '-fsanitize=fuzzer',
    dependencies: group['dependencies'],
    build_by_default: false,
  )
endforeach
