float_kernels = host_machine.cpu_family() == 'x86_64' ? files('backprop_avx2.c', 'backprop_avx512.c') : []

train_dep = declare_dependency(
  dependencies: [engine_dep, cli_dep, client_dep],
  link_with: static_library('train',
    'backprop.c',
    float_kernels,
    'calibration.c',
    'checkpoint.c',
    'data_file.c',
    'dataset.c',
    'labelled_game.c',
    'labeller.c',
    'model.c',
    'openings.c',
    'optimiser.c',
    'packed_sfen.c',
    'player.c',
    'playouts.c',
    'preference.c',
    'sample.c',
    'source.c',
    'spsa.c',
    'teachers.c',
    'trainer.c',
    # Without these, loops with square roots or comparisons are not vectorised.
    c_args: ['-fno-math-errno', '-fno-trapping-math', '-ffp-contract=fast'],
    dependencies: [engine_dep, cli_dep, client_dep],
  ),
)

tokin_train = executable('tokin-train',
  'distil.c', 'fit.c', 'info.c', 'main.c', 'rescore.c', 'selfplay.c', 'tune.c',
  dependencies: train_dep,
  install: true,
)
programs += tokin_train

subdir('mate')
