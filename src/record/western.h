// Moves in Western notation, such as "P-7f", "S7bx8c+" and "B*45".
#pragma once

#include "os/text.h"
#include "record/move_pattern.h"

// The names of the pieces in some language. Wherever a pointer to them is NULL they are English.
typedef struct {
    char names[TYPE_COUNT][12];
} PieceLetters;

// Reads the letters for P, L, N, S, G, B, R and K, and perhaps then for +P, +L, +N, +S, +B and +R.
// Names longer than one character need commas between them all.
bool piece_letters_parse(const char *list, PieceLetters *letters, Error *error);

const char *piece_letters_name(const PieceLetters *letters, PieceType type);

typedef struct {
    bool long_form;      // always with the origin, not only where it is needed
    bool numbered_ranks; // "76", not "7f"
    const PieceLetters *letters;
} WesternStyle;

void western_append_move(WesternStyle style, const Position *position, Move move, Text *text);

// Reads a move in any Western style, USI's among them, and moves the cursor past it.
bool western_scan_move(const char **cursor, const PieceLetters *letters, MovePattern *pattern);
