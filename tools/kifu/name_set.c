#include "kifu/name_set.h"

#include "os/memory.h"
#include "os/random.h"

#include <ctype.h>
#include <stdlib.h>

void name_set_destroy(NameSet *set) {
    free(set->hashes);
    *set = (NameSet){0};
}

static bool insert(NameSet *set, uint64_t hash) {
    size_t slot = hash % set->capacity;
    while (set->hashes[slot] != 0 && set->hashes[slot] != hash)
        slot = (slot + 1) % set->capacity;
    const bool is_new = set->hashes[slot] == 0;
    set->hashes[slot] = hash;
    set->count += is_new;
    return is_new;
}

static void grow(NameSet *set) {
    const size_t capacity = 2 * set->capacity + 63;
    NameSet larger = {memory_zeroed(capacity, sizeof(uint64_t)), 0, capacity};
    for (size_t i = 0; i < set->capacity; i++)
        if (set->hashes[i] != 0)
            insert(&larger, set->hashes[i]);
    free(set->hashes);
    *set = larger;
}

bool name_set_add(NameSet *set, const char *name) {
    if (2 * set->count >= set->capacity)
        grow(set);
    uint64_t hash = 0;
    for (; *name; name++)
        hash = random_next(&(Random){hash ^ (uint64_t)tolower((unsigned char)*name)});
    return insert(set, hash | 1);
}
