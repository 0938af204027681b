// The words and phrases that several outputs share.
#pragma once

#include "analyze/review.h"

typedef struct {
    const char *name, *plural, *japanese;
    const char *symbol; // after a move
    char letter;        // beside the terminal's graph
} MarkWords;

const MarkWords *mark_words(Mark mark);
const char *choice_name(Choice choice);

// Move `ply` of the game, or another in its place. NO_MOVE stands for a declaration.
NotationText wording_move(const Review *review, int ply, Move move, Notation notation);

// Such as "Black wins by resignation after 91 moves".
void wording_result(const Review *review, Text *text);

// Such as "61% to 38%": the mover's win rate with the best move, and with the move played.
void wording_drop(const Review *review, const Step *step, Text *text);

// How many of a line's moves are worth showing: all of a mate, but not the guesswork at the end of
// a long line.
int wording_line_length(const Line *line);
