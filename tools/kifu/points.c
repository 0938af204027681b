#include "kifu/points.h"

#include "kifu/input.h"
#include "record/scan.h"

#include <string.h>

void points_parse(Points *points, const Program *program, const char *list) {
    *points = (Points){0};
    Text typed = {0};
    text_append_half_width(&typed, list);
    const char *at = text_string(&typed);
    do {
        const char *end = at + strcspn(at, ",");
        const Word item = word_trimmed(at, end);
        int64_t ply = 0;
        if (word_is(item, "end"))
            points->has_end = true;
        else if (word_is(item, "all"))
            points->has_all = true;
        else if (!word_is(item, "start") && (!word_to_int64(item, &ply) || ply < 0))
            program_refuse(program, "--at takes move numbers, start, end or all, not '%.*s'",
                           WORD_ARGS(item));
        else if (points->count == MAX_POINTS)
            program_refuse(program, "--at takes at most %d numbers", MAX_POINTS);
        else
            points->plies[points->count++] = (int)min_int64(ply, INT32_MAX);
        at = end;
    } while (scan_take(&at, ","));
    text_destroy(&typed);
}

bool points_fit(const Points *points, const Record *record, Error *error) {
    const int length = record->nodes[record_last_move(record)].ply;
    if (points->has_all && length > MAX_POINTS)
        return FAIL(error, "--at all is for games of at most %d moves", MAX_POINTS);
    for (int i = 0; i < points->count; i++)
        if (points->plies[i] > length)
            return FAIL(error, "--at %d is past the end: the game has %d move%s", points->plies[i],
                        length, plural((size_t)length));
    return true;
}

bool points_include(const Points *points, const Record *record, NodeId id) {
    for (int i = 0; i < points->count; i++)
        if (points->plies[i] == record->nodes[id].ply)
            return true;
    return points->has_all || (points->has_end && !record_next_move(record, id));
}
