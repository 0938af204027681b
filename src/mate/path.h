// The path that one thread is searching, and the repetitions on it: the graph history interaction
// (GHI) problem.
//
// The attacker checks with every move, so he loses by any repetition, and gains nothing by coming
// back to a board with less in hand. Such a disproof holds only below the position repeated. It is
// kept apart from the table, under a key of the line down to the last position that it leans on.
#pragma once

#include "mate/value.h"

enum { MATE_PATH_MAX_DEPTH = 6000, MATE_PATH_BUCKETS = 4096, MATE_PATH_MEMOS = 1 << 14 };

typedef struct {
    MateKey key;
    uint64_t line_key;      // of this position and all before it
    int16_t same_bucket_at; // the step before this in its bucket, counted from 1
} PathStep;

typedef struct {
    uint64_t position_key, line_key;
    LoopDependency loop;
    int16_t depth, plies;
} LoopMemo;

// Starts zeroed.
typedef struct {
    uint64_t seed; // change it to forget all memos
    int length;
    int16_t buckets[MATE_PATH_BUCKETS];
    PathStep steps[MATE_PATH_MAX_DEPTH + 1];
    LoopMemo memos[MATE_PATH_MEMOS];
} MatePath;

void mate_path_push(MatePath *path, MateKey key);
void mate_path_pop(MatePath *path);

// These take a position that would come next on the path. The first two say whether they have
// written its disproof to `value`.
bool mate_path_find_repetition(const MatePath *path, MateKey key, ProofValue *value);
bool mate_path_recall_loop(const MatePath *path, MateKey key, int limit, ProofValue *value);
void mate_path_remember_loop(MatePath *path, MateKey key, const ProofValue *value);

static inline LoopDependency loop_union(LoopDependency a, LoopDependency b) {
    return (LoopDependency){a.recent | b.recent, max_int(a.reach, b.reach)};
}

// A child's loop as its parent sees it. Leaning on itself is no weakness in a disproof, since a
// shortest mate repeats nothing.
static inline LoopDependency loop_of_parent(LoopDependency loop) {
    return (LoopDependency){loop.recent >> 1 | (uint32_t)(loop.reach > 32) << 31,
                            max_int(loop.reach - 1, 0)};
}
