// A fit's whole state after an epoch, from which it goes on exactly as if it had not stopped.
#pragma once

#include "train/optimiser.h"

// `recipe` is a checksum of the fit's settings and data.
bool checkpoint_save(const char *path, uint32_t recipe, int epochs_done, const Optimiser *optimiser,
                     Error *error);

// The optimiser must already have the right shape. Refuses another recipe's file.
bool checkpoint_load(const char *path, uint32_t recipe, int *epochs_done, Optimiser *optimiser,
                     Error *error);
