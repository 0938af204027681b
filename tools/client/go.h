// The limits of one search: USI's "go" line.
#pragma once

#include "os/text.h"
#include "shogi/types.h"

// Starts as {0}. Only what is set is sent, since some engines abort on fields they do not know.
// Times are in milliseconds.
typedef struct {
    bool has_clocks; // sends btime and wtime, even if they are 0
    int64_t time[COLOR_COUNT], increment[COLOR_COUNT], byoyomi;
    int moves_to_go;
    int64_t movetime, nodes;
    int depth;
    bool infinite;
    const Move *searchmoves;
    size_t searchmove_count;

    // These are not sent. The engine is told to stop after `deadline`, unless that is 0, and has
    // hung if it takes a further `grace`, or its patience if that is 0.
    int64_t deadline, grace;
} Go;

// Appends the fields, each after a blank.
void go_format(const Go *go, Text *line);

// The longest that the side to move may think, or INT64_MAX if no time bounds the search.
int64_t go_time_limit(const Go *go, Color side);

// The same time, told by the main time and a byoyomi alone.
Go go_as_byoyomi(Go go, Color side);
