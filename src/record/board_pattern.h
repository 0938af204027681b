// Where some pieces stand, written from Black's seat. A pattern is terms that must all hold:
//   S7g   an own silver on 7g      p3d    an enemy pawn on 3d
//   P2    an own pawn on file 2    B*     an own bishop in hand
//   !P2   the opposite             K2h|K3i  either
#pragma once

#include "shogi/position.h"

// For White the board is turned round.
bool board_pattern_holds(const char *pattern, const Position *position, Color seat);
