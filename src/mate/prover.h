// Depth-first proof-number search (df-pn), as one thread runs it.
#pragma once

#include "mate/node.h"

enum { PROVER_CHILDREN = 40000, PROVER_CROWD_SLOTS = 1 << 14 };

typedef struct {
    Node node;
    Effort own_bound, other_bound; // on the mover's number and on his opponent's
    bool pressing;                 // to reach a new position, whatever the bounds say
    int chosen;
    Undo undo;
    uint64_t nodes_before;
    int16_t least_depth;
} Frame;

// Starts zeroed. Only the part that a search reaches is ever touched.
typedef struct {
    uint64_t nodes; // since the start
    int depth;      // the greatest reached
    // How many threads are below each position, by its hash. NULL for a thread on its own.
    atomic_uchar *crowd;
    Scene scene;
    Frame frames[TRAIL_MAX_DEPTH + 1];
    Child children[PROVER_CHILDREN];
} Prover;

// Starts on the scene's position. `interposed` is as problem_interposition gave it for the move
// that led there.
void prover_start(Prover *prover, Square interposed, int limit);

// Goes on for about so many nodes. Returns whether the position is settled.
bool prover_advance(Prover *prover, uint64_t nodes);

// Ends the search, settled or not, and returns the position's value. A disproof that comes with a
// loop holds only for lines no longer than the prover can follow.
Value prover_finish(Prover *prover);
