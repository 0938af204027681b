// What a "go" line asks for.
#pragma once

#include "search/search.h"

typedef enum { GO_SEARCH, GO_MATE, GO_PERFT } GoKind;

typedef struct {
    GoKind kind;
    bool infinite, ponder;
    int depth; // also of a perft
    uint64_t nodes;
    TimeLimits times[COLOR_COUNT];
    int64_t mate_time;        // 0 for no limit
    const char *search_moves; // points into the line; NULL if there are none
} GoCommand;

// Adds the fields in `arguments` to `go`, so it also serves for the clocks after "ponderhit".
// After an unknown word or a bad value it reads on, and fails at the end.
bool go_command_parse(GoCommand *go, const char *arguments, Error *error);

// Whether it says nothing of when to end.
bool go_command_is_bare(const GoCommand *go);

bool go_command_is_keyword(StringView word);
