// Checks, and mate in one.
#pragma once

#include "shogi/position.h"

// Every legal move that gives check, non-promotions included. `moves` needs room for MAX_MOVES.
// Returns the count.
int checks_generate(const Position *position, Move *moves);

// The empty squares on which the side to move could check by dropping the type, if it held one.
// Leaves out files that have its pawn, but does not look for a pawn-drop mate or at its own king.
Bitboard checks_drop_squares(const Position *position, PieceType type);

// A quick sieve for a legal check. False means that it is no mate: the king can step away, or the
// checking piece can be taken.
bool checks_may_mate(const Position *position, Move check);

// Mate1ply: a legal move that mates at once, or NO_MOVE. For speed it looks only at checks from
// next to the king or by a knight, and at none while the mover is in check: NO_MOVE proves nothing.
Move mate_in_one(const Position *position);
