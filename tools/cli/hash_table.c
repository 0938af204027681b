#include "cli/hash_table.h"

#include "os/memory.h"
#include "os/random.h"

#include <stdlib.h>

void hash_table_destroy(HashTable *table) {
    free(table->slots);
    *table = (HashTable){0};
}

static size_t *insert(HashTable *table, uint64_t hash) {
    assert(table->capacity > 0);
    size_t i = hash % table->capacity;
    while (table->slots[i].hash != 0 && table->slots[i].hash != hash)
        i = (i + 1) % table->capacity;
    table->count += table->slots[i].hash == 0;
    table->slots[i].hash = hash;
    return &table->slots[i].value;
}

size_t *hash_table_at(HashTable *table, uint64_t hash) {
    if (2 * table->count >= table->capacity) {
        HashTable larger = {.capacity = 2 * table->capacity + 63};
        larger.slots = memory_zeroed(larger.capacity, sizeof *larger.slots);
        for (size_t i = 0; i < table->capacity; i++)
            if (table->slots[i].hash != 0)
                *insert(&larger, table->slots[i].hash) = table->slots[i].value;
        free(table->slots);
        *table = larger;
    }
    return insert(table, random_next(&(Random){hash}) | 1);
}

uint64_t hash_of_text(const Text *text) {
    uint64_t hash = 0;
    for (size_t i = 0; i < text->length; i++)
        hash = random_next(&(Random){hash ^ (unsigned char)text->data[i]});
    return hash;
}
