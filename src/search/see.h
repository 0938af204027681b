// Static exchange evaluation (SEE): what a move wins once the captures on its square have run out.
#pragma once

#include "shogi/position.h"

// What taking the piece swings: it leaves the board and enters the other hand.
static inline int see_value(PieceType type) {
    static const int16_t values[TYPE_COUNT] = {0, 180, 560, 680, 960,  1500, 1750, 1080,
                                               0, 620, 790, 860, 1010, 1750, 2100};
    return values[type];
}

// What the move takes, and what its promotion adds.
static inline int see_gain(const Position *position, Move move) {
    int gain = see_value(piece_type(position->board[move_to(move)]));
    if (move_promotes(move)) {
        const PieceType type = piece_type(position->board[move_from(move)]);
        gain += see_value(type_promoted(type)) - see_value(type);
    }
    return gain;
}

// Whether the move's SEE reaches the threshold (see_ge).
bool see_at_least(const Position *position, Move move, int threshold);
