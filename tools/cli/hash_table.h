// Numbers kept by the hashes of their keys.
#pragma once

#include "os/text.h"

// Starts as {0}.
typedef struct {
    struct HashSlot {
        uint64_t hash;
        size_t value;
    } * slots;
    size_t count, capacity;
} HashTable;

void hash_table_destroy(HashTable *table);

// The key's value, which starts as 0. The pointer lasts until the next call.
size_t *hash_table_at(HashTable *table, uint64_t hash);

uint64_t hash_of_text(const Text *text);
