// A score as engines report it and records keep it. It is from Black's side, as on a graph, unless
// its holder says otherwise.
#pragma once

#include "shogi/types.h"

enum { SCORE_WON = 30000, UNKNOWN_PLIES = -1 };

typedef struct {
    int value; // centipawns, or plus or minus SCORE_WON for a proven win
    int plies; // until that win: 0 if it is there already, or UNKNOWN_PLIES
} Score;

// Turns a score for `mover` into one for Black.
static inline Score score_for_black(Score score, Color mover) {
    return (Score){mover == BLACK ? score.value : -score.value, score.plies};
}

// A mate in so many plies, negative if White gives it.
static inline Score score_of_mate(int plies) {
    return plies > 0 ? (Score){SCORE_WON, plies} : (Score){-SCORE_WON, -plies};
}

// COLOR_COUNT for a draw.
Score score_of_winner(Color winner);

// The same score, as seen one move sooner.
Score score_a_ply_earlier(Score score);

static inline int score_for(Score score, Color color) {
    return color == BLACK ? score.value : -score.value;
}

static inline bool score_is_won_by(Score score, Color color) {
    return score_for(score, color) == SCORE_WON;
}

static inline bool score_is_decisive(Score score) {
    return score_is_won_by(score, BLACK) || score_is_won_by(score, WHITE);
}

// Plies to mate, negative if White gives it. 0 if there is none to count.
int score_mate(Score score);

// From 0 to 100.
double score_win_rate(Score score, Color color, double scale);

typedef struct {
    char text[16];
} ScoreText;

// Such as "+120", "-M7" (White mates in 7 plies) or "+M".
ScoreText score_text(Score score);
