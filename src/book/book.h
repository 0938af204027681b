// An opening book in any format, and the choice of a move from it.
#pragma once

#include "book/apery.h"
#include "book/binary.h"
#include "book/db.h"
#include "book/db_index.h"
#include "book/ybb.h"
#include "os/random.h"
#include "os/text.h"

// A YaneuraOu book above this size stays on disk.
enum { BOOK_LOADED_BYTES = 4 << 20 };

// For book_choose: the variety that suits the book.
enum { BOOK_USUAL_VARIETY = -1 };

// {0} is a book without positions.
typedef struct {
    enum { BOOK_LOADED_DB, BOOK_INDEXED_DB, BOOK_BINARY, BOOK_YBB, BOOK_APERY, BOOK_SBK } kind;
    Text name;
    FILE *file;
    BookTable table;
    BookFaults faults; // met in loading the table
    DbIndex index;
    BinaryBook binary;
    YbbBook ybb;
    AperyBook apery;
    Text piped; // the bytes of a binary book that came down a pipe
} Book;

// An empty path means the book that is compiled in.
bool book_open(Book *book, const char *path, Error *error);
void book_close(Book *book);

// Merges a whole book into the table.
bool book_load(const char *path, BookTable *table, BookFaults *faults, Error *error);

// Replaces the entry's moves with the position's legal ones. Many books hold only one of two
// positions that differ by swapping the colours, so that twin is tried too.
bool book_probe(const Book *book, const Position *position, BookEntry *entry, Error *error);

// One of the allowed moves that score within `variety` centipawns of the best, each as often as it
// was played; for 0, always the same. NO_MOVE if there is none, or if all score too low.
Move book_choose(const BookEntry *entry, int variety, Random *random);
