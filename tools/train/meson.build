train_dep = declare_dependency(
  dependencies: [search_dep, cli_dep, client_dep],
  link_with: static_library('train',
    'calibration.c',
    'checkpoint.c',
    'data_file.c',
    'dataset.c',
    'kernel.c',
    'labelled_game.c',
    'labeller.c',
    'lanes.c',
    'model.c',
    'openings.c',
    'optimiser.c',
    'packed_sfen.c',
    'player.c',
    'preference.c',
    'sample.c',
    'source.c',
    'spsa.c',
    'trainer.c',
    # Without these, loops with square roots or comparisons are not vectorised.
    c_args: ['-fno-math-errno', '-fno-trapping-math'],
    dependencies: [search_dep, cli_dep, client_dep],
  ),
)

tokin_train = executable('tokin-train',
  'fit.c', 'info.c', 'main.c', 'rescore.c', 'selfplay.c', 'tune.c',
  dependencies: train_dep,
  install: true,
)
programs += tokin_train

subdir('mate')
