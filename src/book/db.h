// Reads YaneuraOu's text books: an "sfen" line, then a line for each of the position's moves.
#pragma once

#include "book/table.h"

#include <stdio.h>

// Some 25 million positions. A larger book must be sorted.
#define DB_LOAD_LIMIT (UINT64_C(4) << 30)

// A comment to other programs, and a banned move to Tokin.
#define DB_FORBIDDEN "#forbidden"

// Real books have broken lines and illegal moves. They are passed over, and noted here.
typedef struct {
    size_t count;
    Error first; // with its place
} BookFaults;

// Merges the whole book into the table.
bool db_load(FILE *file, const char *name, BookTable *table, BookFaults *faults, Error *error);

// Whether a few hundred lines, spread over the file, are in the order of their text.
bool db_seems_sorted(FILE *file, uint64_t size);

// Bisects a sorted book. Replaces the entry's moves with the position's legal ones, if any.
void db_probe(FILE *file, uint64_t size, const Position *position, BookEntry *entry);
