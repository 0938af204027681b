// Where each side's pieces bear, which says much about a quiet move: whether it saves a piece, and
// whether it lands in safety.
#pragma once

#include "shogi/position.h"

typedef struct {
    Bitboard attacked; // by the opponent
    // Where a dropped piece would be defended, and where one that moved there would.
    Bitboard held, held_twice;
    // The opponent's pieces that are worth attacking, and its king.
    Bitboard prey, king;
} Dangers;

typedef enum { LANDING_SAFE, LANDING_DEFENDED, LANDING_LOOSE, LANDING_COUNT } Landing;

typedef enum { THREAT_NONE, THREAT_TO_PIECE, THREAT_TO_KING, THREAT_COUNT } Threat;

Dangers dangers_find(const Position *position);

static inline Landing dangers_landing(const Dangers *dangers, Move move) {
    const Bitboard to = bitboard_of(move_to(move));
    const Bitboard defended = move_is_drop(move) ? dangers->held : dangers->held_twice;
    return (Landing)(((dangers->attacked & to) != 0) + ((dangers->attacked & ~defended & to) != 0));
}

static inline bool dangers_flees(const Dangers *dangers, Move move) {
    return bitboard_has(dangers->attacked, min_int(move_from(move), NO_SQUARE));
}

// Only what the piece attacks from close by, which is quick to see.
static inline Threat dangers_threat(const Dangers *dangers, Piece piece, Square to) {
    const Bitboard reach = attack_tables.steps[piece][to] |
                           (attack_tables.on_empty_board[piece][to] & attacks_king(to));
    return (Threat)(((reach & dangers->prey) != 0) + ((reach & dangers->king) != 0));
}
