// The server's "Game_Summary", which offers a game.
#pragma once

#include "csa/timing.h"
#include "record/record.h"

enum { SUMMARY_SIZE_LIMIT = 4 << 20 };

// Starts as {0}.
typedef struct {
    Text id;
    Text names[COLOR_COUNT];
    Color side; // ours
    Rules rules;
    TimeRules times[COLOR_COUNT];
    Record record; // the start, and any moves already played with their times
} Summary;

// Reads the lines between "BEGIN Game_Summary" and "END Game_Summary", each ended by "\n". Keys and
// blocks that it does not know are passed over.
bool summary_parse(Summary *summary, const char *lines, Error *error);
void summary_destroy(Summary *summary);

// What a server's "T12" stands for, where `counted` is 12 as if it were seconds, in milliseconds.
int64_t summary_move_time(const Summary *summary, Color mover, int64_t counted);
