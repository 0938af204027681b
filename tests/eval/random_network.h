// Writes YaneuraOu networks of seeded random numbers, large enough to reach every clip. It knows
// the file format by itself, so that the loader is held against something.
#pragma once

#include "os/base.h"

// `name` is the architecture as YaneuraOu's build takes it, such as "halfkp_256x2_32_32" or
// "SFNN_ka2_256_8_64_k3k3". With `progress_path`, the progress weights go to that file.
bool random_network_write(const char *name, uint64_t seed, const char *path,
                          const char *progress_path);
