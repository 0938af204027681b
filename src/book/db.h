// YaneuraOu's text books: an "sfen" line, then a line for each of the position's moves.
#pragma once

#include "book/table.h"

#include <stdio.h>

// A comment to other programs, and a banned move to Tokin.
#define DB_FORBIDDEN "#forbidden"

// Merges the whole book into the table.
bool db_load(FILE *file, const char *name, BookTable *table, BookFaults *faults, Error *error);

// Sorted, as YaneuraOu wants it.
void db_write(const BookTable *table, FILE *file);

// The SFEN of a line that starts a position, or NULL for any other line.
const char *db_position_in(const char *line);

// Merges the move of any other line into the entry. Sets `is_richer` if the line holds more.
bool db_read_move(const char *line, const Position *position, BookEntry *entry, bool *is_richer,
                  Error *error);
