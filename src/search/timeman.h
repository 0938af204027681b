// Time management. All times are milliseconds.
#pragma once

#include "os/base.h"

enum { DEFAULT_NETWORK_DELAY = 120 };

// The mover's side of the clock.
typedef struct {
    bool running;
    int64_t remaining; // may be negative
    int64_t increment, byoyomi;
    int64_t moves_to_go; // until more time is given; 0 if it never is
    int64_t move_time;   // a fixed time for this move, with or without a clock; 0 for none
} TimeLimits;

typedef struct {
    int64_t least;  // free time, which is lost if not used
    int64_t target; // the soft limit (optimum time), for an ordinary move
    int64_t most;   // the hard limit (maximum time)
} TimePlan;

#define TIME_UNLIMITED (INT64_MAX / 1024)

// What can come between a deadline and the move's reaching the clock.
typedef struct {
    int64_t network; // also the most that is kept back for both together
    int64_t stall;   // the longest that the machine has lately kept the search from running
} TimeDelays;

// `moves_left` is the mover's moves before a move limit ends the game, or 0.
TimePlan time_plan(const TimeLimits *control, TimeDelays delays, int move_number, int moves_left);

// The user's wishes for the use of a clock. {0} changes nothing.
typedef struct {
    int percent; // of the usual share of the main time, or 0 for 100
    int minimum; // for a move, with the network's delay
    int reserve; // never used, in case of the worst delay
} TimePace;

// A move time is left as it is.
TimePlan time_plan_at_pace(TimePlan plan, const TimeLimits *control, TimeDelays delays,
                           TimePace pace);

// How an iteration went, as far as it tells whether another is worth its time.
typedef struct {
    int stable_iterations; // with this best move
    int best_move_percent; // of all nodes
    int score_drop;
    bool only_move;
} IterationStats;

bool time_is_spent(const TimePlan *plan, int64_t elapsed, IterationStats stats);
