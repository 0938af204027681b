#pragma once

#include "book/book.h"
#include "cli/arguments.h"

int build_main(int count, char **arguments);
int score_main(int count, char **arguments);
int merge_main(int count, char **arguments);
int probe_main(int count, char **arguments);
int export_main(int count, char **arguments);

// Merges the book into the table, with a warning for bad lines. "built-in" is the engine's own.
bool read_book(const char *path, BookTable *table, Error *error);

// The path as book_open takes it.
const char *book_path(const char *argument);

// Saves the table in Tokin's format, and prints what it holds.
bool write_book(const BookTable *table, const char *path, bool json, Error *error);
