// The transposition table (TT), which all threads share without locks. An entry's check is mixed
// with its data, so one that two threads tore between them matches no position.
#pragma once

#include "search/score.h"

#include <stdatomic.h>

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    Move move;
    int score; // SCORE_NONE if the bound is BOUND_NONE
    int depth;
    Bound bound;
    bool was_pv; // the position has been a PV node (ttPv)
} TTEntry;

enum { CLUSTER_ENTRIES = 5 };

typedef struct {
    _Atomic uint64_t data[CLUSTER_ENTRIES];
    _Atomic uint32_t checks[CLUSTER_ENTRIES];
    // A cluster from another epoch is empty, so clearing any size of table takes no time.
    _Atomic uint32_t epoch;
} TTCluster;

_Static_assert(sizeof(TTCluster) == CACHE_LINE, "a probe must touch one cache line");

typedef struct {
    TTCluster *clusters;
    size_t count;
    uint32_t epoch;
    unsigned age; // counts searches
} TranspositionTable;

// False if the memory cannot be had.
bool tt_create(TranspositionTable *tt, size_t megabytes);
void tt_destroy(TranspositionTable *tt);
void tt_clear(TranspositionTable *tt);

// Zeroes the memory itself: after lending it out, or so that the system maps it before a clock
// runs.
void tt_wipe(TranspositionTable *tt, int threads);

static inline TTCluster *tt_cluster(const TranspositionTable *tt, uint64_t key) {
    return &tt->clusters[(size_t)(((Uint128)key * tt->count) >> 64)];
}

static inline void tt_prefetch(const TranspositionTable *tt, uint64_t key) {
    __builtin_prefetch(tt_cluster(tt, key));
}

// On a miss, fills in an entry that says nothing. `ply` turns distances to mate, which are stored
// from the position, into distances from the root, and back.
bool tt_probe(const TranspositionTable *tt, uint64_t key, int ply, TTEntry *entry);
void tt_store(const TranspositionTable *tt, uint64_t key, int ply, TTEntry entry);

// How much of the table this search has written, in thousandths.
int tt_hashfull(const TranspositionTable *tt);

// Whether the entry's score puts the position on one side of `beta`.
static inline bool tt_entry_cuts(const TTEntry *entry, int beta) {
    return entry->bound & (entry->score >= beta ? BOUND_LOWER : BOUND_UPPER);
}
