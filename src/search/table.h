// The hash table that all threads share without locks. An entry's check is mixed with its data, so
// one that two threads tore between them matches no position.
#pragma once

#include "search/score.h"

#include <stdatomic.h>

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    Move move;
    int score; // SCORE_NONE if the bound is BOUND_NONE
    int depth;
    Bound bound;
    bool was_principal;
} Entry;

enum { CLUSTER_ENTRIES = 5 };

typedef struct {
    _Atomic uint64_t data[CLUSTER_ENTRIES];
    _Atomic uint32_t checks[CLUSTER_ENTRIES];
    // A cluster from another epoch is empty, so clearing any size of table takes no time.
    _Atomic uint32_t epoch;
} Cluster;

_Static_assert(sizeof(Cluster) == CACHE_LINE, "a probe must touch one cache line");

typedef struct {
    Cluster *clusters;
    size_t count;
    uint32_t epoch;
    unsigned age; // counts searches
} Table;

// False if the memory cannot be had.
bool table_create(Table *table, size_t megabytes);
void table_destroy(Table *table);
void table_clear(Table *table);

// Zeroes the memory itself: after lending it out, or so that the system maps it before a clock
// runs.
void table_wipe(Table *table, int threads);

static inline Cluster *table_cluster(const Table *table, uint64_t key) {
    return &table->clusters[(size_t)(((Uint128)key * table->count) >> 64)];
}

static inline void table_prefetch(const Table *table, uint64_t key) {
    __builtin_prefetch(table_cluster(table, key));
}

// On a miss, fills in an entry that says nothing. `ply` turns distances to mate, which are stored
// from the position, into distances from the root, and back.
bool table_probe(const Table *table, uint64_t key, int ply, Entry *entry);
void table_store(const Table *table, uint64_t key, int ply, Entry entry);

// How much of the table this search has written, in thousandths.
int table_fullness(const Table *table);

// Whether the entry's score puts the position on one side of `beta`.
static inline bool entry_decides(const Entry *entry, int beta) {
    return entry->bound & (entry->score >= beta ? BOUND_LOWER : BOUND_UPPER);
}
