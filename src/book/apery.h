// Apery's books: a row for each move, sorted by a hash of the position.
#pragma once

#include "book/source.h"
#include "book/table.h"

typedef struct AperyKeys AperyKeys;

typedef struct {
    BookSource source;
    AperyKeys *keys;
} AperyBook;

// The format has no header, so this goes by whether the first rows are in order and hold moves.
bool apery_recognises(const BookSource *source);

// For a book whose source is set.
bool apery_open(AperyBook *book, Error *error);
void apery_close(AperyBook *book);

// Merges the position's moves, which may be illegal, into the entry.
bool apery_probe(const AperyBook *book, const Position *position, BookEntry *entry, Error *error);

// A hash does not give its position back, so this finds those that play leads to from the even
// start and the handicaps. The others count as faults.
bool apery_load(const AperyBook *book, BookTable *table, BookFaults *faults, Error *error);

// Fails if a hand has more pieces of a type than the hash provides for.
bool apery_write(const BookTable *table, FILE *file, Error *error);
