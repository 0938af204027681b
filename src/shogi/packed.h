// YaneuraOu's packed positions and moves, as its books and training data hold them.
#pragma once

#include "shogi/position.h"

enum { PACKED_POSITION_SIZE = 32 };

// The move number is left at 1.
bool packed_position_read(const uint8_t bytes[PACKED_POSITION_SIZE], Position *position,
                          Error *error);

// False if the position has more than one set of pieces, or lacks a king, whose square would take
// a bit too many.
bool packed_position_write(const Position *position, uint8_t bytes[PACKED_POSITION_SIZE]);

// The move may be illegal.
Move packed_move_read(unsigned bits);
unsigned packed_move_of(Move move);
