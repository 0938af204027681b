#pragma once

#include "shogi/position.h"

// A legal move that mates at once, or NO_MOVE. For speed it looks only at checks from next to the
// king or by a knight, and at none while the mover is in check: NO_MOVE proves nothing.
Move mate_in_one(const Position *position);
