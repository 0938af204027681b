// Move generation. Every move given is legal, in check or not. Each function fills `moves`, which
// needs room for MAX_MOVES, and returns the count.
#pragma once

#include "shogi/position.h"

int movegen_legal(const Position *position, Move *moves);

// For the search: three parts that together leave out only the non-promotions that are almost
// never best (pawn, bishop, rook, and a lance on the second rank).
int movegen_noisy(const Position *position, Move *moves); // captures, and pawns promoting
int movegen_quiet(const Position *position, Move *moves); // other moves on the board
int movegen_drops(const Position *position, Move *moves);

// Whether the move is one that those three leave out.
bool movegen_is_skipped(const Position *position, Move move);

static inline bool movegen_is_noisy(const Position *position, Move move) {
    return position_is_capture(position, move) ||
           (move_promotes(move) && piece_type(position->board[move_from(move)]) == PAWN);
}

// A side without a legal move has lost, in check or not.
bool movegen_has_move(const Position *position);

// The number of legal move sequences of `depth` plies. The position is left as it was.
uint64_t perft_count(Position *position, int depth);
