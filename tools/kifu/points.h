// The points of a game that --at names: a list of ply counts, "start", "end" and "all".
#pragma once

#include "cli/arguments.h"
#include "record/record.h"

enum { MAX_POINTS = 5000 };

typedef struct {
    int plies[MAX_POINTS];
    int count;
    bool has_end, has_all;
} Points;

// Refuses the call if the list is wrong.
void points_parse(Points *points, const Program *program, const char *list);

// False if one lies past the end of the main line, or if they are too many.
bool points_fit(const Points *points, const Record *record, Error *error);

// Whether the position after a move of the main line, or the start, is one of them.
bool points_include(const Points *points, const Record *record, NodeId id);
