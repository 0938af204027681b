// Searches kept on disk, a file for each game, so that no run repeats them. A file's name is a hash
// of the moves and of all that the engine's answers depend on. One that is damaged is passed over.
#pragma once

#include "cli/hash_table.h"
#include "review/engine_pool.h"

// Starts as {0}, which keeps nothing.
typedef struct {
    Text folder;
    uint64_t settings; // their hash
    // Of the present game:
    Text path, bytes;
    HashTable offsets; // into `bytes`, by task
    bool has_news;
} SearchCache;

// Makes the cache the store of a pool that has started. A NULL folder means the user's own.
bool cache_open(SearchCache *cache, const char *folder, EnginePool *pool, Error *error);
void cache_destroy(SearchCache *cache);

// With `is_fresh`, what was kept of the game is forgotten.
void cache_begin_game(SearchCache *cache, const Record *record, bool is_fresh);
bool cache_end_game(SearchCache *cache, Error *error);
