#pragma once

#include "shogi/position.h"

// The number of legal move sequences of `depth` plies. The position is left as it was.
uint64_t perft_count(Position *position, int depth);
