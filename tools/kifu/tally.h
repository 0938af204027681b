// How the games that were found ended: in all, and by the move played next.
#pragma once

#include "record/finish.h"
#include "record/notation.h"

typedef struct {
    Move move;
    size_t games;
    size_t results[RESULT_DRAW + 1];
} TallyRow;

// Starts as {0}.
typedef struct {
    TallyRow total;
    TallyRow rows[MAX_MOVES]; // the most played first
    int row_count;
} Tally;

// `next` may be NO_MOVE.
void tally_add(Tally *tally, Move next, GameResult result);

// To standard output. `searched` is the number of games that were looked at.
void tally_print(const Tally *tally, size_t searched, const Position *position, Move previous,
                 Notation notation);
void tally_print_json(const Tally *tally, size_t searched, const Position *position);
