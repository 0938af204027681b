// One position on the line being searched: its moves, and what their values add up to.
#pragma once

#include "mate/path.h"
#include "mate/problem.h"
#include "mate/table.h"

typedef struct {
    ProofValue value;
    MateKey key;
    Move move;
    // Moves that take this one's place in turn once it has failed, being unlikely to do better:
    // bit 0 for the same move without promotion, bit N for a drop of type N on the same square.
    uint8_t waiting;
} MateChild;

// What a node needs to know of its surroundings.
typedef struct {
    const MateProblem *problem;
    ProofTable *table;
    Position position;
    MatePath path; // ends with the node in hand
} NodeContext;

typedef struct {
    MateKey key;
    int limit; // plies left to mate in, or PLIES_ANY
    Square interposed;
    bool attacking;      // an OR node; otherwise an AND node
    ProofValue value;    // open until the moves settle it
    ProofValue lost;     // what the moves that have failed add up to
    MateChild *children; // those still open; there must be room for MAX_MOVES
    int count;
} MateNode;

// The limit for the position after the move.
static inline int node_limit_after(const MateNode *node, Move move) {
    return node->limit == PLIES_ANY ? PLIES_ANY : node->limit + (move & MOVE_FREE ? 1 : -1);
}

// Lists the moves and values them, which may settle the node. The fields up to `value` must be set,
// that one to what was known before.
void node_open(MateNode *node, NodeContext *context);

// Takes account of a child's new value. May settle the node, and may reorder the children.
void node_absorb(MateNode *node, NodeContext *context, int index);

// Futile interpositions (mudaai), which composers leave out when they count.
//
// A piece dropped into a line of check is futile if the checking piece can take it with a check
// that opens no new square to the king and cannot be answered by a capture, and mate then comes as
// quickly without the use of that piece. The search finds this out through a free capture: one that
// hands the piece back, and takes the two plies off the count.

// Like position_make and position_unmake, for moves that may be marked MOVE_FREE. The position's
// hand_key, of which the solver makes no use, does not follow a piece that is handed back.
static inline void futile_make(Position *position, Move move, Undo *undo) {
    position_make(position, move & ~MOVE_FREE, undo);
    if (UNLIKELY(move & MOVE_FREE)) {
        position->hands[position->side] += hand_one(piece_type(undo->captured));
        position->hands[color_other(position->side)] -= hand_one(piece_type(undo->captured));
    }
}

static inline void futile_unmake(Position *position, Move move, const Undo *undo) {
    if (UNLIKELY(move & MOVE_FREE)) {
        position->hands[position->side] -= hand_one(piece_type(undo->captured));
        position->hands[color_other(position->side)] += hand_one(piece_type(undo->captured));
    }
    position_unmake(position, move & ~MOVE_FREE, undo);
}
