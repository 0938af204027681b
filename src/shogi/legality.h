// Whether one given move is legal, and if not, which rule it breaks.
#pragma once

#include "shogi/position.h"

typedef enum {
    FOUL_NONE,
    FOUL_MALFORMED,
    FOUL_NO_PIECE,
    FOUL_ENEMY_PIECE,
    FOUL_CANNOT_REACH,
    FOUL_PATH_BLOCKED,
    FOUL_CAPTURES_OWN,
    FOUL_CANNOT_PROMOTE,
    FOUL_PROMOTES_OUTSIDE_ZONE,
    FOUL_MUST_PROMOTE,
    FOUL_NOT_IN_HAND,
    FOUL_DROP_ON_PIECE,
    FOUL_DEAD_DROP,
    FOUL_TWO_PAWNS,      // nifu
    FOUL_PAWN_DROP_MATE, // uchifuzume
    FOUL_KING_LEFT_IN_CHECK,
} Foul;

// Safe on any sixteen bits.
Foul legality_foul(const Position *position, Move move);

// The broken rule as a clause, such as "two unpromoted pawns would share a file".
const char *legality_explain(Foul foul);

static inline bool legality_allows(const Position *position, Move move) {
    return legality_foul(position, move) == FOUL_NONE;
}

// Whether a pawn dropped on `to`, which must be just in front of the enemy king, would mate.
bool legality_pawn_drop_mates(const Position *position, Square to);

// Where a move that is not the king's must land: anywhere, or so as to answer the check.
static inline Bitboard legality_check_answers(const Position *position) {
    const Bitboard checkers = position->derived.checkers;
    if (!checkers)
        return ALL_SQUARES;
    if (bitboard_has_several(checkers))
        return 0;
    return checkers | squares_between(position->kings[position->side], bitboard_first(checkers));
}
