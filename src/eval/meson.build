eval_sources = files(
  'evaluator.c',
  'feature.c',
  'kernel.c',
  'kernel_portable.c',
  'layer_stacks.c',
  'nn_bin.c',
  'nn_shape.c',
  'scale.c',
  'own_format.c',
  'weights.c',
  'weights_file.c',
)
if host_machine.cpu_family() == 'x86_64'
  eval_sources += files('kernel_avx2.c', 'kernel_avx512.c')
elif host_machine.cpu_family() == 'aarch64'
  eval_sources += files('kernel_neon.c')
endif

default_weights = custom_target(
  input: meson.project_source_root() / 'eval' / 'tokin.bin',
  output: 'default_weights.c',
  command: [embed, 'default_weights', '@INPUT@', '@OUTPUT@'],
)

eval_dep = declare_dependency(
  dependencies: shogi_dep,
  link_with: static_library('eval', eval_sources, default_weights, dependencies: shogi_dep),
)
