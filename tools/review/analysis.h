// What is known of one position: its best lines with their scores.
#pragma once

#include "client/usi_engine.h"
#include "record/record.h"
#include "shogi/score.h"

typedef struct {
    Score score;
    int length; // 0 if the game is over, or is won by declaring
    Move moves[MAX_EVALUATION_LINE];
} ScoredLine;

static inline Move pv_first_move(const ScoredLine *line) {
    return line->length > 0 ? line->moves[0] : NO_MOVE;
}

// The move, and then a line of the position after it.
ScoredLine pv_starting_with(Move move, const ScoredLine *rest);

// How many moves are worth showing: all of a mate, but not the guesswork that ends a long line.
static inline int pv_shown_length(const ScoredLine *line) {
    return score_is_decisive(line->score) ? line->length : min_int(line->length, 12);
}

typedef enum {
    ANALYSIS_NONE, // the engine gave no score
    ANALYSIS_SEARCHED,
    ANALYSIS_DECLARES, // the engine declares a win
    ANALYSIS_FORCED,   // there is one legal move, so the next position says it all
    ANALYSIS_TERMINAL, // the rules have ended the game
} AnalysisKind;

// Starts as {0}.
typedef struct {
    AnalysisKind kind;
    ScoredLine best;
    ScoredLine *others; // the next best, in order
    int other_count;
    int depth, selective_depth;
    int64_t nodes, milliseconds;
} Analysis;

void analysis_destroy(Analysis *analysis);

// From the search that the engine has just ended, with up to so many lines in all.
Analysis analysis_of_engine(const UsiEngine *engine, int most_lines);

// The same, from a search that goes on.
Analysis analysis_so_far(const UsiEngine *engine, int most_lines);

// False if the game goes on.
bool analysis_of_rules(const Game *game, Rules rules, Analysis *analysis);
