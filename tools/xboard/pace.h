// XBoard's time controls, and the USI limits for them. Times are in milliseconds.
#pragma once

#include "client/game_clock.h"

typedef struct {
    TimeStage level;    // repeats
    size_t level_ply;   // the length of the game when it began
    int64_t move_time;  // in place of the level, unless 0
    int depth;          // 0 for no limit
    int64_t own, other; // what the clocks show
    bool byoyomi_only;  // for an engine that knows no other limit
} Pace;

// XBoard's default of 40 moves in 5 minutes.
Pace pace_default(bool byoyomi_only);

// Reads the "MOVES MINUTES[:SECONDS] INCREMENT" of a "level" command.
bool pace_set_level(Pace *pace, const char *fields, size_t ply);

void pace_reset_clocks(Pace *pace);

// For a move of ours in a game of so many plies. XBoard corrects the clock before the next one, but
// a ponder starts sooner.
void pace_charge(Pace *pace, size_t ply, int64_t elapsed);

Go pace_go(const Pace *pace, size_t ply, Color side);
