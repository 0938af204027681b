// Where each side's pieces bear, which says much about a quiet move: whether it saves a piece, and
// whether it lands in safety.
#pragma once

#include "shogi/position.h"

typedef struct {
    Bitboard attacked; // by the opponent
    // Where a dropped piece would be defended, and where one that moved there would.
    Bitboard held, held_twice;
} Dangers;

typedef enum { LANDING_SAFE, LANDING_DEFENDED, LANDING_LOOSE, LANDING_COUNT } Landing;

Dangers dangers_find(const Position *position);

static inline Landing dangers_landing(const Dangers *dangers, Move move) {
    const Bitboard to = bitboard_of(move_to(move));
    const Bitboard defended = move_is_drop(move) ? dangers->held : dangers->held_twice;
    return (Landing)(((dangers->attacked & to) != 0) + ((dangers->attacked & ~defended & to) != 0));
}

static inline bool dangers_flees(const Dangers *dangers, Move move) {
    return bitboard_has(dangers->attacked, min_int(move_from(move), NO_SQUARE));
}
