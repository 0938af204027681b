// The commands that only read books and write them again.
#include "book/commands.h"

static const Program merge_program = {
    "tokin-book merge",
    "Usage: tokin-book merge BOOK... --out FILE [--json]\n"
    "Joins books into one. Counts add up, a ban stays, and the deeper score stands; of two as\n"
    "deep, the first.\n"
    "\n"
    "Example:\n"
    "  tokin-book merge mine.book user_book1.db built-in --out all.book\n"};

static const Program export_program = {
    "tokin-book export",
    "Usage: tokin-book export BOOK [--to db|ybb|sbk|apery|book|text] [--out FILE]\n"
    "Writes a sorted YaneuraOu .db, or the format that --to or the file's extension names. A .ybb\n"
    "keeps no counts, a .sbk no scores, and GNU Shogi's text neither.\n"
    "\n"
    "Example:\n"
    "  tokin-book export mine.book --out user_book1.db\n"};

static int convert(const Program *program, int count, char **paths, const BookOutput *output) {
    BookTable table = {0};
    Error error;
    bool ok = true;
    for (int i = 0; i < count && ok; i++)
        ok = read_book(paths[i], output, &table, &error);
    ok = ok && write_book(&table, output, &error);
    book_table_destroy(&table);
    return program_finish(program, ok, &error);
}

int merge_main(int count, char **arguments) {
    BookOutput output = {0};
    const Flag flags[] = {
        {"--out", .string = &output.path}, {"--json", .present = &output.json}, {0}};
    const int path_count = program_parse_flags(&merge_program, flags, count, arguments);
    if (path_count == 0 || !output.path)
        program_refuse(&merge_program, "a book and --out are needed");
    output_choose_format(&merge_program, &output, NULL);
    return convert(&merge_program, path_count, arguments, &output);
}

int export_main(int count, char **arguments) {
    BookOutput output = {.path = "-", .format = BOOK_AS_DB, .is_quiet = true};
    const char *format = NULL;
    const Flag flags[] = {{"--to", .string = &format}, {"--out", .string = &output.path}, {0}};
    if (program_parse_flags(&export_program, flags, count, arguments) != 1)
        program_refuse(&export_program, "one book is needed");
    output_choose_format(&export_program, &output, format);
    if (output.format == BOOK_AS_TEXT)
        program_protect_input(&export_program, arguments[0], output.path);
    return convert(&export_program, 1, arguments, &output);
}
