// Correction history: how far searches have lately landed from the evaluation in positions that
// share some trait, such as the same castle, the same hands or the same last move.
#pragma once

#include "search/history.h"

enum { TRAIT_COUNT = 7, TRAIT_BITS = 13 };

typedef struct {
    int16_t errors[TRAIT_COUNT][1 << TRAIT_BITS][COLOR_COUNT];
} Corrections;

typedef struct {
    int16_t *errors[TRAIT_COUNT];
} Traits;

static inline size_t trait_index(Bitboard pieces, uint64_t salt) {
    const uint64_t mixed = ((uint64_t)pieces ^ (uint64_t)(pieces >> 40)) * 0x9e3779b97f4a7c15;
    return (size_t)(((mixed ^ mixed >> 32) + salt) * 0xbf58476d1ce4e5b9 >> (64 - TRAIT_BITS));
}

static inline size_t castle_index(const Position *position, Color color) {
    const Square king = position->kings[color];
    return trait_index(attacks_king(king) & position->by_color[color], (uint64_t)king);
}

// `last_arrivals` is one number for the last two moves.
static inline Traits corrections_find(Corrections *corrections, const Position *position,
                                      Move last_move, Move move_before, int last_arrivals) {
    const Bitboard majors = position->movers[BISHOP] | position->movers[ROOK];
    const Color side = position->side;
    return (Traits){{
        &corrections->errors[0][castle_index(position, BLACK)][side],
        &corrections->errors[1][castle_index(position, WHITE)][side],
        &corrections->errors[2][trait_index(majors, 0)][side],
        &corrections->errors[3][position->derived.hand_key >> (64 - TRAIT_BITS)][side],
        &corrections->errors[4][trait_index(0, last_move)][side],
        &corrections->errors[5][trait_index(0, move_before)][side],
        &corrections->errors[6][trait_index(0, (uint64_t)last_arrivals)][side],
    }};
}

static inline int corrections_sum(Traits traits) {
    int sum = 0;
    for (int i = 0; i < TRAIT_COUNT; i++)
        sum += *traits.errors[i];
    return sum;
}

static inline void corrections_learn(Traits traits, int error, int depth) {
    const int bonus = clamp_int(error * depth, -HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
    for (int i = 0; i < TRAIT_COUNT; i++)
        history_nudge(traits.errors[i], bonus);
}
