// Where the positions of a large YaneuraOu book lie in its file. As far as the book is sorted, one
// place in every few kilobytes is noted, for bisection. From there on, every position is.
#pragma once

#include "book/table.h"

#include <stdio.h>

typedef struct {
    uint64_t *items;
    size_t count, capacity;
} DbPlaces;

// Starts as {0}.
typedef struct {
    DbPlaces sorted;   // offsets of "sfen" lines, with the first and the last
    DbPlaces unsorted; // each offset has a hash of its board in the bits above it
} DbIndex;

// Reads the file once. The index stays empty if the start of the file shows no position.
bool db_index_build(DbIndex *index, FILE *file, Error *error);
void db_index_destroy(DbIndex *index);

// Merges the position's legal moves into the entry.
bool db_index_probe(const DbIndex *index, FILE *file, const Position *position, BookEntry *entry,
                    Error *error);
