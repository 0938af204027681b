// The time that each side has used along a line of play.
#pragma once

#include "record/record.h"

// Starts as {0}.
typedef struct {
    int64_t milliseconds[COLOR_COUNT];
} TimeUsed;

// Counts the node's time, and returns its side's total in seconds: the record's own if it has one.
static inline int64_t time_used_add(TimeUsed *used, const Node *node) {
    int64_t *total = &used->milliseconds[node->turn];
    if (node->total_seconds != NO_TIME)
        *total = node->total_seconds * 1000;
    else if (node->milliseconds != NO_TIME)
        *total += node->milliseconds;
    return *total / 1000;
}
