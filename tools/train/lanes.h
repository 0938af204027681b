// Which lanes of some weights matter. A lane whose sum is pushed below zero in every position gets
// no gradient, and decay then empties it for good.
#pragma once

#include "eval/weights.h"

// Lists the lanes that can change a score, the most influential first, and returns their number.
int lanes_in_use(const Weights *weights, int lanes[MAX_LANES]);
