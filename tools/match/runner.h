// The two jobs of tokin-match.
#pragma once

#include "match/settings.h"

// Plays a match, or what an earlier run left of it, and prints the results. An interrupted match
// prints its results so far, and fails.
bool runner_run(const MatchSettings *settings, Error *error);

// Prints the results of all the folders' journals. Unless `out` is NULL, also gathers the games
// there, as if one run had played them.
bool merge_run(char *const *folders, int count, const char *out, bool json, Error *error);
