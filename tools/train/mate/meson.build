# These two make src/mate/weights.c.
executable('mate-label', 'label.c', dependencies: mate_dep, build_by_default: false)
executable('mate-fit', 'fit.c',
  dependencies: [mate_dep, cc.find_library('m', required: false)],
  build_by_default: false,
)
