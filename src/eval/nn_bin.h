// YaneuraOu's networks, classic and SFNN. eval/README.md says how a file's shape is found.
#pragma once

#include "eval/weights.h"

#include <stdio.h>

bool nn_bin_has_magic(const uint8_t *bytes, size_t size);

// `architecture` is the user's name for it, or empty. `progress_path` is NULL if there is no
// progress.bin, and `fv_scale` 0 if the user gave none.
bool nn_bin_read(Weights *weights, FILE *file, const char *architecture, const char *progress_path,
                 int fv_scale, Error *error);
