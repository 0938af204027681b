// The standard starting positions. In a handicap game White gives up pieces and moves first.
#pragma once

#include "shogi/position.h"

typedef enum {
    HANDICAP_NONE,
    HANDICAP_LANCE,
    HANDICAP_RIGHT_LANCE,
    HANDICAP_BISHOP,
    HANDICAP_ROOK,
    HANDICAP_ROOK_LANCE,
    HANDICAP_TWO_PIECES,
    HANDICAP_THREE_PIECES,
    HANDICAP_FOUR_PIECES,
    HANDICAP_FIVE_PIECES,
    HANDICAP_LEFT_FIVE_PIECES,
    HANDICAP_SIX_PIECES,
    HANDICAP_LEFT_SEVEN_PIECES,
    HANDICAP_RIGHT_SEVEN_PIECES,
    HANDICAP_EIGHT_PIECES,
    HANDICAP_TEN_PIECES,
    HANDICAP_COUNT
} Handicap;

Position handicap_position(Handicap handicap);

// Such as "even", "rook-lance" or "6-piece".
const char *handicap_name(Handicap handicap);

// HANDICAP_COUNT if the position is none of them.
Handicap handicap_of(const Position *position);

static inline bool handicap_gives_pieces(Handicap handicap) {
    return handicap != HANDICAP_NONE && handicap != HANDICAP_COUNT;
}
