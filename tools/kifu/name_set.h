// A set of file names, in which case does not count, as on some file systems.
#pragma once

#include "os/base.h"

// Starts as {0}. Keeps only a hash of each name.
typedef struct {
    uint64_t *hashes;
    size_t count, capacity;
} NameSet;

void name_set_destroy(NameSet *set);

// False if it was there already.
bool name_set_add(NameSet *set, const char *name);
