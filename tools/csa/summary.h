// The server's "Game_Summary", which offers a game, and the limits that keep an engine within its
// time rules. Times are in milliseconds.
#pragma once

#include "client/game_clock.h"
#include "record/record.h"

enum { SUMMARY_SIZE_LIMIT = 4 << 20 };

typedef struct {
    int64_t unit; // in which the server counts
    int64_t total, byoyomi, increment;
    int64_t delay; // passes before the clock starts to run, at each move
    int64_t least; // that any move costs
    bool rounds_up;
} TimeRules;

// Starts as {0}.
typedef struct {
    Text id;
    Text names[COLOR_COUNT];
    Color side; // ours
    Rules rules;
    TimeRules times[COLOR_COUNT];
    Record record;             // the start, and any moves already played with their times
    bool is_from_shogi_server; // the program of that name, which runs floodgate
    bool is_buoy;              // its game from preset moves, which cost and earn no time
} Summary;

// Reads the lines between "BEGIN Game_Summary" and "END Game_Summary", each ended by "\n". Keys and
// blocks that it does not know are passed over.
bool summary_parse(Summary *summary, const char *lines, Error *error);
void summary_destroy(Summary *summary);

// What a server's "T12" stands for, where `counted` is 12 as if it were seconds, in milliseconds.
int64_t summary_move_time(const Summary *summary, Color mover, int64_t counted);

// A side's clock when play begins or resumes. Without any time, the game is untimed.
GameClock summary_start_clock(const Summary *summary, Color color);

// For a move of a timed game that has already taken `spent`. Keeps back `margin` for the network.
Go time_rules_go(const TimeRules *rules, const GameClock clocks[COLOR_COUNT], Color side,
                 int64_t margin, int64_t spent);
