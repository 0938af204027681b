// Tokin's own book format, which is searched where it lies. book/README.md describes it.
#pragma once

#include "book/source.h"
#include "book/table.h"

typedef struct {
    BookSource source;
    uint32_t count; // of positions
} BinaryBook;

#define BINARY_BOOK_MAGIC "TOKINBOK"

// Checks the header of a book whose source is set, and fills in the count.
bool binary_book_open(BinaryBook *book, Error *error);

// Replaces `entry` with the one at `index`. Its key and moves are not yet checked for sense.
bool binary_book_read(const BinaryBook *book, uint32_t index, BookEntry *entry, Error *error);

// The same for a position's entry, which has no moves if the book lacks it.
bool binary_book_probe(const BinaryBook *book, const Position *position, BookEntry *entry,
                       Error *error);

// Leaves out positions without a move.
bool binary_book_save(const BookTable *table, const char *path, Error *error);
