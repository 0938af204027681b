// A server's time rules, and the limits that keep an engine within them. Times are in milliseconds.
#pragma once

#include "client/game_clock.h"

typedef struct {
    int64_t unit; // in which the server counts
    int64_t total, byoyomi, increment;
    int64_t delay; // passes before the clock starts to run, at each move
    bool rounds_up;
} TimeRules;

// Without any time, the game is untimed.
GameClock timing_start_clock(const TimeRules *rules);

typedef struct {
    Go go;
    int64_t stop_after; // when an engine that is still thinking must be stopped
} Budget;

// For a move of a timed game that has already taken `spent`. Keeps back `margin` for the network.
Budget timing_budget(const TimeRules *rules, const GameClock clocks[COLOR_COUNT], Color side,
                     int64_t margin, int64_t spent);
