// The solver's transposition table, laid out in a block that the caller owns.
//
// The block is cut into shards, each a small chained hash table with its own lock. A shard starts
// empty whatever the block held, grows as it fills, and collects its own garbage, so that starting
// costs next to nothing and no pause is long. All hands with one board share a chain, which is how
// a proof reaches better hands and a disproof worse ones.
#pragma once

#include "mate/value.h"

#include <stdatomic.h>

enum { PROOF_TABLE_MIN_BYTES = 32 << 10 };

typedef struct ProofShard ProofShard;

typedef struct {
    ProofShard *shards;
    uint32_t shard_count;
    uint32_t max_heads, capacity; // of each shard
    bool shared;                  // whether several threads are using it
} ProofTable;

void proof_table_init(ProofTable *table, void *memory, size_t bytes);
void proof_table_clear(ProofTable *table);

// Two steps that bring a position's entries into the cache. Leave some time after each.
void proof_table_prefetch_head(const ProofTable *table, uint64_t board);
void proof_table_prefetch_entry(const ProofTable *table, uint64_t board);

// The shortest proof within `limit` plies, or a disproof that covers them, or the numbers of an
// earlier search. Failing those, `work` is 0 and the numbers are lower bounds from other hands.
ProofValue proof_table_look_up(const ProofTable *table, MateKey key, int limit);

// A proof or disproof must not lean on a loop.
void proof_table_store(ProofTable *table, MateKey key, const ProofValue *value);

int proof_table_permille_full(const ProofTable *table);
