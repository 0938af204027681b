#include "book/commands.h"

static const Program program = {
    "tokin-book merge",
    "Usage: tokin-book merge BOOK... --out FILE [--json]\n"
    "Joins books into one in Tokin's format. Counts add up, a ban stays, and the deeper score\n"
    "stands; of two as deep, the first.\n"
    "\n"
    "Example:\n"
    "  tokin-book merge mine.book user_book1.db built-in --out all.book\n"};

int merge_main(int count, char **arguments) {
    const char *out = NULL;
    bool json = false;
    const Flag flags[] = {{"--out", .string = &out}, {"--json", .present = &json}, {0}};
    const int path_count = program_parse_flags(&program, flags, count, arguments);
    if (path_count == 0 || !out)
        program_refuse(&program, "a book and --out are needed");
    BookTable table = {0};
    Error error;
    bool ok = true;
    for (int i = 0; i < path_count && ok; i++)
        ok = read_book(arguments[i], &table, &error);
    ok = ok && write_book(&table, out, json, &error);
    book_table_destroy(&table);
    return program_finish(&program, ok, &error);
}
