// Names a game's opening and each side's castle.
#pragma once

#include "record/record.h"

// Where some pieces stand, written from Black's seat. A pattern is terms that must all hold:
//   S7g   an own silver on 7g      p3d    an enemy pawn on 3d
//   P2    an own pawn on file 2    B*     an own bishop in hand
//   !P2   the opposite             K2h|K3i  either
// For White the board is turned round.
bool board_pattern_holds(const char *pattern, const Position *position, Color side);

typedef struct {
    const char *name, *japanese;
    const char *pattern; // as above
    int last_ply;        // by which the pattern must have stood
    int ranging_file;    // of an opening: where the rook goes, from 5 to 8; 0 if both rooks stay
} Strategy;

// Each ends with {0}. Of the rows that fit a game, the first names it.
extern const Strategy strategy_openings[], strategy_castles[];

enum { BOTH_ROOKS_RANGE = -1 };

// NULL where no row fits. Only games from the even start have an opening.
typedef struct {
    const Strategy *opening;
    const Strategy *castles[COLOR_COUNT];
} Strategies;

Strategies strategies_of(const Record *record);

static inline const char *strategy_name(const Strategy *strategy, bool japanese) {
    return japanese ? strategy->japanese : strategy->name;
}
