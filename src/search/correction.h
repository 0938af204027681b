// Correction history: how far searches have lately landed from the static evaluation in positions
// with the same castle, the same major pieces, the same hands or the same last moves.
#pragma once

#include "shogi/position.h"

enum { CORRECTION_COUNT = 7, CORRECTION_BITS = 13, CORRECTION_LIMIT = 16384 };

typedef struct {
    int16_t errors[CORRECTION_COUNT][1 << CORRECTION_BITS][COLOR_COUNT];
} CorrectionHistory;

typedef struct {
    int16_t *errors[CORRECTION_COUNT];
} CorrectionEntries;

static inline size_t correction_index(Bitboard pieces, uint64_t salt) {
    return bitboard_hash(pieces, salt, CORRECTION_BITS);
}

static inline size_t castle_index(const Position *position, Color color) {
    const Square king = position->kings[color];
    return correction_index(attacks_king(king) & position->by_color[color], (uint64_t)king);
}

// `last_piece_tos` is one number for the last two moves.
static inline CorrectionEntries corrections_find(CorrectionHistory *corrections,
                                                 const Position *position, Move last_move,
                                                 Move move_before, int last_piece_tos) {
    const Bitboard majors = position->movers[BISHOP] | position->movers[ROOK];
    const Color side = position->side;
    return (CorrectionEntries){{
        &corrections->errors[0][castle_index(position, BLACK)][side],
        &corrections->errors[1][castle_index(position, WHITE)][side],
        &corrections->errors[2][correction_index(majors, 0)][side],
        &corrections->errors[3][position->derived.hand_key >> (64 - CORRECTION_BITS)][side],
        &corrections->errors[4][correction_index(0, last_move)][side],
        &corrections->errors[5][correction_index(0, move_before)][side],
        &corrections->errors[6][correction_index(0, (uint64_t)last_piece_tos)][side],
    }};
}

static inline int corrections_sum(CorrectionEntries entries) {
    int sum = 0;
    for (int i = 0; i < CORRECTION_COUNT; i++)
        sum += *entries.errors[i];
    return sum;
}

// History gravity: the nearer an entry is to the limit, the less a bonus moves it that way.
static inline void corrections_update(CorrectionEntries entries, int error, int depth) {
    const int bonus = clamp_int(error * depth, -CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
    const int size = max_int(bonus, -bonus);
    for (int i = 0; i < CORRECTION_COUNT; i++) {
        int16_t *entry = entries.errors[i];
        *entry = (int16_t)(*entry + bonus - *entry * size / CORRECTION_LIMIT);
    }
}
