// Plays a match, or what an earlier run left of it, and prints the results.
#pragma once

#include "match/settings.h"

// An interrupted match prints its results so far, and fails.
bool runner_run(const Settings *settings, Error *error);
