// Moves and pieces as CSA writes them.
#pragma once

#include "record/move_pattern.h"
#include "shogi/sfen.h"

static inline char csa_sign(Color color) {
    return color == BLACK ? '+' : '-';
}

// Such as "FU".
const char *csa_of_type(PieceType type);

// From the first two characters. NO_TYPE if they name no piece.
PieceType csa_parse_type(const char *text);

// Such as "+7776FU". A foul from an empty square has "* " for its piece.
MoveText csa_of_move(const Position *position, Move move);

// Reads a move, whose sign may be missing, and moves the cursor past it.
bool csa_scan(const char **cursor, MovePattern *pattern);
