// XBoard's words: its moves and positions, and what is said to it on standard output. It calls the
// first player White, letters the files from that player's left, and numbers the ranks from that
// player's side: 7g7f is "c3c4".
#pragma once

#include "client/referee.h"
#include "shogi/sfen.h"

// Such as "c3c4", "b2h8+" or "P@e5".
MoveText dialect_of_move(Move move);

// NO_MOVE if the word is not written like a move. Says nothing of its legality.
Move dialect_parse_move(StringView word);

// Reads "BOARD[HANDS] w 0 1", where "w" is our Black.
bool dialect_parse_position(const char *fen, Position *position, Error *error);

// Writes one whole line at once.
void xboard_say(const char *format, ...) PRINTF_LIKE(1, 2);

// The answer to "protover", with the engine's options for the board's settings dialog.
void xboard_say_features(const UsiEngine *engine);

// The engine's latest info line, if it has a score and a line. `expected` is the move that a ponder
// assumes, or NO_MOVE.
void xboard_say_thinking(const UsiEngine *engine, Move expected);

void xboard_say_verdict(Outcome verdict, const char *detail);
