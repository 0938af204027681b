// Runs provers on one position until it is settled or a limit is reached.
//
// The threads share the table and nothing else of note. Each searches from the root, shuns the
// moves that others are on, and starts afresh now and then to pick up what they have found.
#pragma once

#include "mate/mate.h"
#include "mate/prover.h"

// A position to be judged.
typedef struct {
    Position position;
    Square interposed; // see problem_interposition
} Spot;

typedef struct {
    ProofTable table;
    Problem problem;
    Prover **provers;
    int size;

    MateLimits limits;
    _Atomic uint64_t nodes;
    atomic_int depth;
    void (*tick)(void *context); // called now and then on the caller's thread
    void *context;

    atomic_uchar crowd[PROVER_CROWD_SLOTS];
} Team;

void team_init(Team *team, void *memory, size_t bytes, int size);
void team_destroy(Team *team);
void team_clear(Team *team);

bool team_limit_reached(const Team *team);

// Whether the spot is mate within `limit` plies. The value is open if the limits ended the search.
// It is always worked out from the moves, so it names the best of them as far as the table knows.
Value team_settle(Team *team, const Spot *spot, int limit);

// What the table says of the spot.
Value team_recall(const Team *team, const Spot *spot, int limit);

// Plays a legal move. A capture marked MOVE_FREE is played as the ordinary one.
static inline void spot_play(Spot *spot, const Problem *problem, Move move, Undo *undo) {
    spot->interposed = problem_interposition(problem, spot->position.side, move);
    position_make(&spot->position, move & ~MOVE_FREE, undo);
}
