// Time controls, and one player's clock under them. Times are in milliseconds.
#pragma once

#include "client/go.h"
#include "os/error.h"

enum { MAX_TIME_STAGES = 8 };

typedef struct {
    int moves; // 0 for the rest of the game
    int64_t time, increment;
} TimeStage;

// {0} is no limit at all. Time left from one stage carries into the next, and the last repeats.
typedef struct {
    TimeStage stages[MAX_TIME_STAGES];
    int stage_count;
    int64_t byoyomi; // for each move once the main time is gone
} TimeControl;

// Reads "0.5", "90s", "250ms", "5m", "1h", "1m30s" or "1:30". A bare number counts `unit`s.
bool duration_parse(StringView word, int64_t unit, int64_t *milliseconds);

// Reads stages of [MOVES/]TIME[+INCREMENT], in seconds, between commas: "10+0.1", "40/5m,1m+1".
// After a stage without MOVES, a comma brings the byoyomi: "10m,30". "inf" is no limit.
bool time_control_parse(const char *text, TimeControl *control, Error *error);

// Appends what time_control_parse reads.
void time_control_format(const TimeControl *control, Text *text);

static inline bool time_control_is_set(const TimeControl *control) {
    return control->stage_count > 0 || control->byoyomi > 0;
}

typedef struct {
    TimeControl control;
    int64_t remaining; // of the main time, without the coming move's increment
    int stage;
    int moves_to_go; // in this stage; 0 if it lasts to the end
} GameClock;

GameClock game_clock_start(const TimeControl *control);

// The longest that the coming move may take: main time, increment and byoyomi. INT64_MAX if the
// control is no limit.
int64_t game_clock_allowance(const GameClock *clock);

// Charges a move. One that overstepped leaves no main time, but no debt either.
void game_clock_charge(GameClock *clock, int64_t elapsed);

// The clock fields for the side to move, in the form of its own time control.
Go game_clock_go(const GameClock clocks[COLOR_COUNT], Color side);
