// Whether the opponent threatens mate by checks, and which moves avoid it.
#pragma once

#include "mate/finding.h"

typedef struct {
    Move move;
    // A check may only put the mate off, since the opponent must first answer it.
    bool gives_check;
    Finding mate; // the opponent's, after the move: MATE_DISPROVEN if the move avoids it
} Defence;

typedef struct {
    // What the opponent could do if it were his turn. Unknown while the side to move is in check.
    Finding threat;
    // Every legal move, except one that loses by perpetual check.
    Defence *moves;
    int count;
} Defences;

// For the side to move in the game's last position. Only mates within `max_plies` count, or any if
// that is 0. What the limits leave open is MATE_UNKNOWN.
Defences defences_find(MateSolver *solver, const Game *game, int max_plies, MateLimits limits);
void defences_destroy(Defences *defences);
