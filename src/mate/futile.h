// Futile interpositions, which composers leave out when they count.
//
// A piece dropped into a line of check is futile if the checking piece can take it with a check
// that opens no new square to the king and cannot be answered by a capture, and mate then comes as
// quickly without the use of that piece. The search finds this out through a free capture: one that
// hands the piece back, and takes the two plies off the count.
#pragma once

#include "mate/problem.h"

// Whether the attacker's check is such a capture of the piece just dropped on `interposed`.
bool futile_is_free_capture(const Position *position, Square interposed, Move check);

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
