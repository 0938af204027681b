// Runs a file of test positions and scores the run.
#pragma once

#include "analyze/settings.h"

enum { MAX_SUITE_LINES = 200000 };

bool suite_run(const Settings *settings, Error *error);
