#include "book/db.h"

#include "os/line_reader.h"
#include "os/memory.h"
#include "shogi/sfen.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "#YANEURAOU-DB"

// Some 25 million positions.
#define LOAD_LIMIT (UINT64_C(4) << 30)

enum { MAX_TITLE_LINES = 1000, MAX_LINES_OF_A_POSITION = 100000 };

enum { MOVE, REPLY, SCORE, DEPTH, COUNT, COLUMN_COUNT };

// Where the line's comment starts, or else its end.
static const char *comment_in(const char *line) {
    while (*line && *line != '#' && strncmp(line, "//", 2) != 0)
        line++;
    return line;
}

// A board after any other word starts a position too, a broken one: the moves under it must not
// count for the position above.
const char *db_position_in(const char *line) {
    const char *rest = line;
    if (view_is(word_next(&rest), "sfen"))
        return word_rest(rest).start;
    int slashes = 0;
    for (const char *at = line, *end = comment_in(line); at < end; at++)
        slashes += *at == '/';
    return slashes >= RANK_COUNT - 1 ? "" : NULL;
}

static bool is_none(StringView word) {
    return word.length == 0 || view_is_any_case(word, "none");
}

static bool is_number(StringView word) {
    return view_to_int64(word, &(int64_t){0});
}

// Parts the text at each blank or at each run of them. False if that gives too many columns.
static bool split(StringView text, bool at_each_blank, StringView columns[COLUMN_COUNT]) {
    const char *at = text.start;
    const char *end = at + text.length;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        while (!at_each_blank && at < end && (*at == ' ' || *at == '\t'))
            at++;
        columns[i] = (StringView){at, (size_t)min_int64((int64_t)strcspn(at, " \t"), end - at)};
        at += columns[i].length;
        at += at < end;
    }
    return word_peek(at).start >= end;
}

// ShogiHome leaves a column empty between two blanks, while people line columns up with runs of
// them. The first reading stands if every column then holds what it may.
static bool split_columns(StringView text, StringView columns[COLUMN_COUNT]) {
    bool fits = split(text, true, columns) && !is_number(columns[REPLY]);
    for (int i = SCORE; i < COLUMN_COUNT; i++)
        fits = fits && (columns[i].length == 0 || is_none(columns[i]) ||
                        (is_number(columns[i]) && (i == SCORE || columns[i].start[0] != '-')));
    if (fits)
        return true;
    fits = split(text, false, columns);
    if (!is_number(columns[REPLY]))
        return fits;
    // The reply was left out.
    fits = fits && columns[COUNT].length == 0;
    memmove(&columns[SCORE], &columns[REPLY], (COLUMN_COUNT - SCORE) * sizeof(StringView));
    columns[REPLY].length = 0;
    return fits;
}

bool db_read_move(const char *line, const Position *position, BookEntry *entry, bool *is_richer,
                  Error *error) {
    static const struct {
        const char *name;
        int64_t missing, min, max;
    } numbers[COLUMN_COUNT] = {[SCORE] = {"score", BOOK_NO_SCORE, -INT16_MAX, INT16_MAX},
                               [DEPTH] = {"depth", 0, 0, BOOK_MAX_DEPTH},
                               [COUNT] = {"count", 1, 0, UINT32_MAX}};

    const bool is_forbidden = view_is(word_peek(line), DB_FORBIDDEN);
    if (is_forbidden)
        word_next(&line);
    line = word_peek(line).start;
    const char *comment = comment_in(line);
    StringView columns[COLUMN_COUNT];
    *is_richer |= !split_columns((StringView){line, (size_t)(comment - line)}, columns) || *comment;
    if (is_none(columns[MOVE]) || view_is(columns[MOVE], "resign") ||
        view_is(columns[MOVE], "win")) {
        *is_richer |= columns[MOVE].length > 0;
        return true;
    }
    const Move move = sfen_parse_legal_move(position, columns[MOVE], error);
    if (!move)
        return false;

    int64_t values[COLUMN_COUNT];
    for (int i = SCORE; i < COLUMN_COUNT; i++) {
        values[i] = numbers[i].missing;
        if (is_none(columns[i]))
            continue;
        int64_t given;
        if (!view_to_int64(columns[i], &given))
            return FAIL(error, "the %s '%.*s' is not a number", numbers[i].name,
                        VIEW_ARGS(columns[i]));
        values[i] = max_int64(min_int64(given, numbers[i].max), numbers[i].min);
        *is_richer |= values[i] != given;
    }
    const Move reply = sfen_parse_move(columns[REPLY]);
    *is_richer |= !reply && !is_none(columns[REPLY]);
    book_entry_merge(entry, (BookMove){move, reply, (int16_t)values[SCORE], (uint8_t)values[DEPTH],
                                       is_forbidden, (uint32_t)values[COUNT]});
    return true;
}

typedef struct {
    BookTable *table;
    Position position;
    BookEntry *entry; // NULL above the first position, and under a broken one
    bool is_book, is_richer;
    size_t lines_left; // before another position must come
} DbLoader;

static bool load_line(DbLoader *loader, const char *line, Error *error) {
    if (strncmp(line, HEADER, strlen(HEADER)) == 0) {
        loader->is_book = true;
        return true;
    }
    const char *sfen = db_position_in(line);
    if (!sfen && loader->entry)
        return db_read_move(line, &loader->position, loader->entry, &loader->is_richer, error);
    if (!sfen) {
        loader->is_richer |= word_peek(line).length > 0;
        return true;
    }
    loader->entry = NULL;
    if (!*sfen)
        return FAIL(error, "a position is written as 'sfen BOARD SIDE HANDS NUMBER'");
    if (!sfen_read(&sfen, &loader->position, error))
        return false;
    loader->entry = book_table_add(loader->table, &loader->position);
    loader->is_book = true;
    loader->is_richer |= word_peek(sfen).length > 0;
    loader->lines_left = MAX_LINES_OF_A_POSITION;
    return true;
}

bool db_load(FILE *file, const char *name, BookTable *table, BookFaults *faults, Error *error) {
    LineReader reader = {.file = file};
    DbLoader loader = {.table = table, .lines_left = MAX_LINES_OF_A_POSITION};
    uint64_t size = 0;
    LineStatus status = LINE_END;
    while (size <= LOAD_LIMIT && loader.lines_left > 0 &&
           (loader.is_book || reader.number < MAX_TITLE_LINES) &&
           (status = line_reader_next(&reader)) == LINE_READ) {
        size += reader.line.length + 1;
        loader.lines_left--;
        line_reader_tidy_blanks(&reader);
        const bool is_sound = load_line(&loader, reader.line.data, error);
        if (!is_sound && faults->count++ == 0)
            error_format(&faults->first, "%s:%zu: %s", name, reader.number, error->message);
        if ((!is_sound || loader.is_richer) && faults->first_richer_line == 0)
            faults->first_richer_line = reader.number;
    }
    const size_t line = reader.number;
    line_reader_destroy(&reader);
    if (ferror(file))
        return FAIL(error, "%s: cannot read: %s", name, strerror(errno));
    if (!loader.is_book)
        return FAIL(error, "%s: neither a Tokin book nor a .db, .ybb, .sbk or Apery .bin", name);
    if (status == LINE_TOO_LONG)
        return FAIL(error, "%s:%zu: longer than the limit of %d bytes", name, line, LINE_LIMIT);
    if (loader.lines_left == 0)
        return FAIL(error, "%s:%zu: no position within the limit of %d lines", name, line,
                    MAX_LINES_OF_A_POSITION);
    return size <= LOAD_LIMIT || FAIL(error, "%s: past the limit of 4 GB for loading", name);
}

typedef struct {
    char *sfen;
    const BookEntry *entry;
} DbRow;

static int compare_rows(const void *a, const void *b) {
    return strcmp(((const DbRow *)a)->sfen, ((const DbRow *)b)->sfen);
}

static void write_move(const BookMove *move, FILE *file) {
    fprintf(file, "%s%s %s ", move->is_forbidden ? DB_FORBIDDEN " " : "",
            sfen_of_move(move->move).text, move->reply ? sfen_of_move(move->reply).text : "none");
    if (move->score == BOOK_NO_SCORE)
        fputs("none", file);
    else
        fprintf(file, "%d", move->score);
    fprintf(file, " %d %" PRIu32 "\n", move->depth, move->count);
}

void db_write(const BookTable *table, FILE *file) {
    DbRow *rows = memory_zeroed(table->count, sizeof *rows);
    for (size_t i = 0; i < table->count; i++) {
        const Position position = book_entry_position(&table->entries[i]);
        rows[i] = (DbRow){memory_copy_string(sfen_of_position(&position).text), &table->entries[i]};
    }
    qsort(rows, table->count, sizeof *rows, compare_rows);
    fputs(HEADER "2016 1.00\n", file);
    for (const DbRow *row = rows; row < rows + table->count; row++) {
        if (row->entry->count > 0)
            fprintf(file, "sfen %s\n", row->sfen);
        for (int i = 0; i < row->entry->count; i++)
            write_move(&row->entry->moves[i], file);
        memory_free(row->sfen);
    }
    memory_free(rows);
}
