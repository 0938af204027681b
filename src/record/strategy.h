// Names a game's opening and each side's castle.
#pragma once

#include "record/record.h"

typedef struct {
    const char *name, *japanese;
    const char *pattern; // as in board_pattern.h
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
