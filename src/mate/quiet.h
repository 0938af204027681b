// Mates in which the attacker need not check, such as those that start with a brinkmate (hisshi).
//
// The work grows some hundredfold with each quiet move allowed, so the search allows none, then
// one, and so on. Every ply counts, and only checkmate ends a line.
#pragma once

#include "mate/finding.h"

enum { QUIET_MAX_PLIES = 63 };

typedef struct {
    // One for each first move that mates, the shortest first. All are MATE_PROVEN.
    Finding *keys;
    int count;
    // Every mate that needs at most this many moves without check has been seen; -1 for none.
    int quiet_moves_covered;
    bool complete; // and so has every other
} QuietMates;

// For the side to move, within `plies`, from 1 to QUIET_MAX_PLIES. If a limit is reached just after
// a key is proven, its line may stop short of the mate.
QuietMates quiet_mates_find(MateSolver *solver, const Position *position, int plies,
                            MateLimits limits);
void quiet_mates_destroy(QuietMates *mates);
