// Scores, always from Black's side as on a graph, and their win rates.
#pragma once

#include "client/info.h"

enum { SCORE_WON = INFO_MATE_VALUE, UNKNOWN_PLIES = -1 };

typedef struct {
    int value; // centipawns, or plus or minus SCORE_WON for a proven win
    int plies; // until that win: 0 if it is there already, or UNKNOWN_PLIES
} Score;

Score score_of_info(InfoScore score, Color mover);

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

static inline bool score_is_proven(Score score) {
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
