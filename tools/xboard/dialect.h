// Moves and positions as XBoard writes them. It calls the first player White, letters the files
// from that player's left, and numbers the ranks from that player's side: 7g7f is "c3c4".
#pragma once

#include "shogi/sfen.h"

// Such as "c3c4", "b2h8+" or "P@e5".
MoveText dialect_of_move(Move move);

// NO_MOVE if the word is not written like a move. Says nothing of its legality.
Move dialect_parse_move(Word word);

// Reads "BOARD[HANDS] w 0 1", where "w" is our Black.
bool dialect_parse_position(const char *fen, Position *position, Error *error);
