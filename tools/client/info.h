// What an engine says while it thinks: USI's "info" lines.
#pragma once

#include "os/text.h"
#include "shogi/position.h"
#include "shogi/score.h"

enum { INFO_MAX_PV = 128, INFO_MAX_RANK = MAX_MOVES };

typedef enum { INFO_NO_SCORE, INFO_EXACT, INFO_LOWER_BOUND, INFO_UPPER_BOUND } InfoBound;

// Numbers that the line does not give are 0.
typedef struct {
    int rank; // "multipv", from 1 to INFO_MAX_RANK; 1 if not given
    int depth, seldepth, hashfull;
    int64_t nodes, nps, time;
    Score score; // for the side to move
    InfoBound bound;
    int pv_length;
    Move pv[INFO_MAX_PV]; // cut before the first word that is not a legal move
    StringView string;    // what follows "string", within the parsed line
} Info;

// Reads what follows "info", about a search of `root`. Passes over all that it cannot understand.
void info_parse(const char *fields, const Position *root, Info *info);

// The upshot of a search's info lines. Starts as {0}.
typedef struct {
    // lines[0] is the best. Each is the latest of its rank that had a score or a PV, except that a
    // mere bound does not replace an exact score for the same move. None has a `string`.
    Info *lines;
    size_t count, capacity;
    int depth; // these three are the latest given on any line
    int64_t nodes, time;
} Thinking;

void thinking_destroy(Thinking *thinking);
void thinking_clear(Thinking *thinking);
void thinking_add(Thinking *thinking, const Info *info);

// The line that starts with the move, or else a best line that has no PV, or else NULL.
const Info *thinking_line_of(const Thinking *thinking, Move move);
