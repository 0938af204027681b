// Plain searches to hold the solver against. They share nothing with it but the legal moves.
#pragma once

#include "shogi/position.h"

enum { EXHAUSTIVE_NONE = -1, EXHAUSTIVE_TOO_LARGE = -2 };

// The plies to mate under best play, or EXHAUSTIVE_NONE if there is no mate of any length. Lists
// every position that checks and evasions can reach, and works back from the mates.
int exhaustive_distance(const Position *position, size_t max_positions);

// Whether the side to move mates, or is mated, within so many plies, by plain recursion.
bool exhaustive_mates_within(const Position *position, int plies, bool composers_count);
bool exhaustive_is_mated_within(const Position *position, int plies, bool composers_count);
