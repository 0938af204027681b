// A book in memory: positions, each with the moves known there.
#pragma once

#include "shogi/position.h"

enum { MAX_KEY_SIZE = 63 };

// A position packed into a few bytes, without its move number. Bytes past the size are zero.
typedef struct {
    uint8_t size;
    uint8_t bytes[MAX_KEY_SIZE];
} BookKey;

BookKey book_key_of(const Position *position);

// Safe on any bytes. Leaves the move number at 1.
bool book_key_unpack(const BookKey *key, Position *position, Error *error);

// The order of the binary format.
int book_key_compare(const BookKey *a, const BookKey *b);

enum { BOOK_NO_SCORE = INT16_MIN, BOOK_MAX_DEPTH = UINT8_MAX };

typedef struct {
    Move move, reply; // the reply may be NO_MOVE
    int16_t score;    // for the mover, or BOOK_NO_SCORE
    uint8_t depth;
    bool is_forbidden;
    uint32_t count; // how often it was played
} BookMove;

// Starts as {0}.
typedef struct {
    BookKey key;
    int move_number; // the lowest at which the position is known to arise
    int count;
    BookMove *moves;
    // How the book's makers mean it to be played, as book_probe tells book_choose.
    int16_t usual_variety, lowest_score;
    bool has_lowest_score;
} BookEntry;

void book_entry_destroy(BookEntry *entry);

// NULL if the entry is, or lacks the move.
BookMove *book_entry_find(const BookEntry *entry, Move move);

// The allowed move with the highest score, and of those the most played. NULL if there is none.
const BookMove *book_entry_best(const BookEntry *entry);

// Where the move is known already, counts add up, the deeper score stands and a ban stays.
BookMove *book_entry_merge(BookEntry *entry, BookMove move);

// The entries of a table always unpack.
Position book_entry_position(const BookEntry *entry);

// Starts as {0}. Adding a position may move the entries, but keeps their order.
typedef struct {
    BookEntry *entries;
    size_t count, capacity;
    uint32_t *slots; // a hash table of 1 + index
    size_t slot_count;
} BookTable;

void book_table_destroy(BookTable *table);

// NULL if the position is not there.
BookEntry *book_table_find(const BookTable *table, const Position *position);

// Finds the position's entry, or adds an empty one.
BookEntry *book_table_add(BookTable *table, const Position *position);

// Real books have broken lines and illegal moves. They are passed over, and noted here.
typedef struct {
    size_t count;
    Error first; // with its place
    // Of lines that hold more than a table keeps: comments, "resign", numbers out of range.
    size_t first_richer_line;
} BookFaults;

// Merges the legal ones of the entry's moves into the position's entry, and notes the others.
void book_table_take_legal(BookTable *table, const Position *position, const BookEntry *entry,
                           BookFaults *faults);
