// Depth-first proof-number search (df-pn). A Prover is one thread of it.
#pragma once

#include "mate/node.h"

enum { PROVER_CHILDREN = 40000, PROVER_VISITOR_SLOTS = 1 << 14 };

typedef struct {
    MateNode node;
    ProofNumber own_threshold, other_threshold; // on the mover's number and on his opponent's
    bool pressing;                              // to reach a new position, whatever the bounds say
    int chosen;
    Undo undo;
    uint64_t nodes_before;
    int16_t least_depth;
} ProverFrame;

// Starts zeroed. Only the part that a search reaches is ever touched.
typedef struct {
    uint64_t nodes; // since the start
    int depth;      // the greatest reached
    // How many threads are below each position, by its hash. NULL for a thread on its own.
    atomic_uchar *visitors;
    NodeContext context;
    ProverFrame frames[MATE_PATH_MAX_DEPTH + 1];
    MateChild children[PROVER_CHILDREN];
} Prover;

// Starts on the context's position. `interposed` is as problem_interposition gave it for the move
// that led there.
void prover_start(Prover *prover, Square interposed, int limit);

// Goes on for about so many nodes. Returns whether the position is settled.
bool prover_advance(Prover *prover, uint64_t nodes);

// Ends the search, settled or not, and returns the position's value. A disproof that comes with a
// loop holds only for lines no longer than the prover can follow.
ProofValue prover_finish(Prover *prover);

// The thread pool runs provers on one position until it is settled or a limit is reached. The
// threads share the table and nothing else of note. Each searches from the root, shuns the moves
// that others are on, and starts afresh now and then to pick up what they have found.

// A position to be judged.
typedef struct {
    Position position;
    Square interposed; // see problem_interposition
} MatePosition;

typedef struct {
    ProofTable table;
    MateProblem problem;
    Prover **provers;
    int size;

    MateLimits limits;
    _Atomic uint64_t nodes;
    atomic_int depth;
    void (*tick)(void *context); // called now and then on the caller's thread
    void *context;

    atomic_uchar visitors[PROVER_VISITOR_SLOTS];
} ProverPool;

// False if memory runs out; the pool must be destroyed even then.
bool prover_pool_init(ProverPool *pool, void *memory, size_t bytes, int size);
void prover_pool_destroy(ProverPool *pool);
void prover_pool_clear(ProverPool *pool);

bool prover_pool_limit_reached(const ProverPool *pool);

// Whether the position is mate within `limit` plies. The value is open if the limits ended the
// search. It is always worked out from the moves, so it names the best of them as far as the table
// knows.
ProofValue prover_pool_settle(ProverPool *pool, const MatePosition *at, int limit);

// What the table says of the position.
ProofValue prover_pool_recall(const ProverPool *pool, const MatePosition *at, int limit);

// Plays a legal move. A capture marked MOVE_FREE is played as the ordinary one.
static inline void mate_position_play(MatePosition *at, const MateProblem *problem, Move move,
                                      Undo *undo) {
    at->interposed = problem_interposition(problem, at->position.side, move);
    position_make(&at->position, move & ~MOVE_FREE, undo);
}
