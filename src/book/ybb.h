// YaneuraOu's binary books: an index sorted by packed position, then the moves.
#pragma once

#include "book/source.h"
#include "book/table.h"

#define YBB_MAGIC "YANE-BINBOOK-V"

typedef struct {
    BookSource source;
    uint64_t count; // of positions
    int move_size;
} YbbBook;

// Checks the header of a book whose source is set, and fills in the rest.
bool ybb_open(YbbBook *book, Error *error);

// Merges the position's moves, which may be illegal, into the entry.
bool ybb_probe(const YbbBook *book, const Position *position, BookEntry *entry, Error *error);

bool ybb_load(const YbbBook *book, BookTable *table, BookFaults *faults, Error *error);

// Fails if a position has more than one set of pieces, or lacks a king.
bool ybb_write(const BookTable *table, FILE *file, Error *error);
