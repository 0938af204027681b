// Puts the shards of a match together.
#pragma once

#include "os/error.h"

// Prints the results of all the folders' journals. Unless `out` is NULL, also gathers the games
// there, as if one run had played them.
bool merge_run(char *const *folders, int count, const char *out, bool json, Error *error);
