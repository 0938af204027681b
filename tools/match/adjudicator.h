// Ends games early by the scores that the engines report.
#pragma once

#include "client/info.h"

// A count of 0 turns that kind off.
typedef struct {
    int64_t resign_moves, resign_score;
    bool two_sided;
    int64_t draw_after, draw_plies, draw_score;
} Adjudication;

// One game's watch. Starts as {.rules = RULES}.
typedef struct {
    Adjudication rules;
    // Runs of moves that go on until now.
    int64_t losing[COLOR_COUNT], winning[COLOR_COUNT], level;
    int64_t plies;
} Adjudicator;

typedef enum { ADJUDICATE_NOTHING, ADJUDICATE_LOSS, ADJUDICATE_DRAW } Adjudged;

// Takes the score behind each move of the game in turn. A loss is the mover's.
Adjudged adjudicator_judge(Adjudicator *adjudicator, Color mover, InfoScore score);
