#pragma once

#include "book/book.h"
#include "cli/arguments.h"

int build_main(int count, char **arguments);
int score_main(int count, char **arguments);
int merge_main(int count, char **arguments);
int probe_main(int count, char **arguments);
int export_main(int count, char **arguments);

// The path as book_open takes it: "built-in" is the engine's own.
const char *book_path(const char *argument);

typedef enum {
    BOOK_AS_BINARY,
    BOOK_AS_DB,
    BOOK_AS_TEXT,
    BOOK_AS_YBB,
    BOOK_AS_SBK,
    BOOK_AS_APERY,
    BOOK_AS_UNNAMED
} BookFormat;

typedef struct {
    const char *path;
    BookFormat format;
    bool is_quiet, json; // of the totals
} BookOutput;

// Sets the format by the extension and by `asked`, the value of --to or NULL, where they name one.
// Refuses the call if they disagree.
void output_choose_format(const Program *program, BookOutput *output, const char *asked);

bool output_replaces(const BookOutput *output, const char *input);

void note_faults(const BookFaults *faults);

// Merges the book into the table, with a warning for bad lines. Fails if the output would take the
// book's place and hold less.
bool read_book(const char *argument, const BookOutput *output, BookTable *table, Error *error);

bool write_book(const BookTable *table, const BookOutput *output, Error *error);
