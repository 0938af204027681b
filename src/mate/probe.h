// A quick look for a forced mate, for a player to take before each search.
#pragma once

#include "mate/mate.h"

// Starts as {0}. The first look sets up a table of a few megabytes.
typedef struct {
    MateSolver *solver;
    // The mate last found: the position after its first move, and the plies left from there.
    uint64_t follow_key;
    int follow_plies;
} MateProbe;

void mate_probe_destroy(MateProbe *probe);

// Looks on one thread for a mate by the side to move, until the limits end the search; set `nodes`.
// If the verdict is MATE_PROVEN, play line[0]: no defence lasts longer than `plies`. Whatever the
// limits leave after the proof goes into shortening it.
//
// When the game has followed the last mate found, the next is at least two plies shorter, so
// playing them out ends the game. Otherwise the result depends on nothing but the game and `nodes`.
MateResult mate_probe(MateProbe *probe, const Game *game, MateLimits limits);
