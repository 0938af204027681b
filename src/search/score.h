// Scores are centipawns for the side to move, or, near SCORE_WIN, a proven end so many plies away.
#pragma once

#include "eval/evaluator.h"

enum {
    MAX_PLY = EVALUATOR_PLIES - 8,
    MAX_DEPTH = 128,
    SCORE_WIN = 32000,
    SCORE_PROVEN = SCORE_WIN - 4000, // and above
    SCORE_INFINITE = SCORE_WIN + 1,
    SCORE_NONE = SCORE_WIN + 2,
};

static inline int score_win_in(int plies) {
    return SCORE_WIN - plies;
}

static inline int score_loss_in(int plies) {
    return plies - SCORE_WIN;
}

static inline bool score_is_win(int score) {
    return score >= SCORE_PROVEN;
}

static inline bool score_is_loss(int score) {
    return score <= -SCORE_PROVEN;
}

static inline bool score_is_proven(int score) {
    return score_is_win(score) || score_is_loss(score);
}

static inline int score_plies_to_end(int score) {
    return SCORE_WIN - (score < 0 ? -score : score);
}
