// A position to be shown to people, and its form in plain text.
#pragma once

#include "record/western.h"

typedef struct {
    const Position *position;
    Move last_move;     // NO_MOVE to mark none
    bool kanji;         // or else letters
    bool flipped;       // White at the bottom
    bool handicap;      // the sides are 下手 and 上手
    WesternStyle style; // for the letters and the ranks
} Diagram;

// Columns and rows count from the top left.
static inline Square diagram_square(const Diagram *diagram, int column, int row) {
    return square_seen_by(diagram->flipped ? WHITE : BLACK,
                          square_at(FILE_COUNT - 1 - column, row));
}

static inline Color diagram_bottom_side(const Diagram *diagram) {
    return diagram->flipped ? WHITE : BLACK;
}

static inline bool diagram_marks(const Diagram *diagram, Square square) {
    return diagram->last_move != NO_MOVE && move_to(diagram->last_move) == square;
}

const char *diagram_file_name(const Diagram *diagram, int column);
const char *diagram_rank_name(const Diagram *diagram, int row);
const char *diagram_piece_name(const Diagram *diagram, PieceType type);

// Such as "Black: B P2" or "▲先手：角　歩二".
void diagram_append_hand(const Diagram *diagram, Color color, Text *text);

// The square of the last move is in brackets. White's pieces are in lower case if the letters are
// English; otherwise those of the side at the top have a "v" before them.
void diagram_write(const Diagram *diagram, Text *text);
