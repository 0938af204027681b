#pragma once

#include "tsume/puzzles.h"

// Works through the puzzles on all threads, and prints the answers in their order. After an
// interrupt it prints what is known of those begun, and fails.
bool batch_run(const Settings *settings, const Puzzles *puzzles, Error *error);
