random_network_dep = declare_dependency(
  include_directories: tests_include,
  link_with: static_library('random-network', 'random_network.c',
    include_directories: tests_include,
    dependencies: shogi_dep,
  ),
)

executable('make-network', 'make_network.c', dependencies: [random_network_dep, shogi_dep])
executable('eval-speed', 'eval_speed.c', dependencies: eval_dep, build_by_default: false)

test('eval',
  executable('test-eval', 'eval_test.c', 'nn_bin_test.c',
    dependencies: [check_dep, eval_dep, random_network_dep],
  ),
  kwargs: test_defaults,
)
