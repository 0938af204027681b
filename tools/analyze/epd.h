// One line of a test suite: a position, then operations such as `bm 7g7f; id "first";`.
#pragma once

#include "review/analysis.h"

enum { MAX_EPD_MOVES = 64 };

typedef struct {
    Move moves[MAX_EPD_MOVES];
    int count;
} MoveSet;

// Starts as {0}.
typedef struct {
    Game game;
    Text kept; // the position and its operations as written, less those that a run writes
    Text id;
    MoveSet best, avoided; // "bm" and "am"
} Epd;

void epd_destroy(Epd *epd);

// Whether the line sets out to give a position, well formed or not.
bool epd_recognises(const char *line);

bool epd_parse(Epd *epd, const char *line, Error *error);

static inline bool epd_is_test(const Epd *epd) {
    return epd->best.count > 0 || epd->avoided.count > 0;
}

// The move may be NO_MOVE, which solves nothing.
bool epd_is_solved_by(const Epd *epd, Move move);

// Appends the line with "acd", "acn", "acs", "ce" and "pv", and no line break.
void epd_format(const Epd *epd, const Analysis *analysis, Text *text);
