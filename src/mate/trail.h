// The line that one thread is searching, and the repetitions on it.
//
// The attacker checks with every move, so he loses by any repetition, and gains nothing by coming
// back to a board with less in hand. Such a disproof holds only below the position repeated. It is
// kept apart from the table, under a key of the line down to the last position that it leans on.
#pragma once

#include "mate/value.h"

enum { TRAIL_MAX_DEPTH = 6000, TRAIL_BUCKETS = 4096, TRAIL_MEMOS = 1 << 14 };

typedef struct {
    Key key;
    uint64_t line_key;      // of this position and all before it
    int16_t same_bucket_at; // the step before this in its bucket, counted from 1
} Step;

typedef struct {
    uint64_t position_key, line_key;
    Loop loop;
    int16_t depth, plies;
} LoopMemo;

// Starts zeroed.
typedef struct {
    uint64_t seed; // change it to forget all memos
    int length;
    int16_t buckets[TRAIL_BUCKETS];
    Step steps[TRAIL_MAX_DEPTH + 1];
    LoopMemo memos[TRAIL_MEMOS];
} Trail;

void trail_push(Trail *trail, Key key);
void trail_pop(Trail *trail);

// These take a position that would come next on the trail. The first two say whether they have
// written its disproof to `value`.
bool trail_find_repetition(const Trail *trail, Key key, Value *value);
bool trail_recall_loop(const Trail *trail, Key key, int limit, Value *value);
void trail_remember_loop(Trail *trail, Key key, const Value *value);

static inline Loop loop_union(Loop a, Loop b) {
    return (Loop){a.recent | b.recent, max_int(a.reach, b.reach)};
}

// A child's loop as its parent sees it. Leaning on itself is no weakness in a disproof, since a
// shortest mate repeats nothing.
static inline Loop loop_of_parent(Loop loop) {
    return (Loop){loop.recent >> 1 | (uint32_t)(loop.reach > 32) << 31, max_int(loop.reach - 1, 0)};
}
