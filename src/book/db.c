#include "book/db.h"

#include "os/file.h"
#include "os/line_reader.h"
#include "shogi/sfen.h"

#include <errno.h>
#include <string.h>

enum { MAX_TITLE_LINES = 1000, MAX_LINES_OF_A_POSITION = 100000, SORTED_SAMPLES = 256 };

static bool is_comment(Word word) {
    return word.length == 0 || word.start[0] == '#' || strncmp(word.start, "//", 2) == 0;
}

// What follows "sfen ", or NULL for any other line.
static const char *sfen_in(const char *line) {
    return word_is(word_next(&line), "sfen") ? word_rest(line).start : NULL;
}

// Any field after the move may be "none" or missing, and a comment may touch it.
static Word next_field(const char **cursor) {
    if (is_comment(word_peek(*cursor)))
        return word_of("none");
    Word word = word_next(cursor);
    const size_t before_comment = strcspn(word.start, "#/");
    word.length = before_comment < word.length ? before_comment : word.length;
    *cursor = word.start + word.length;
    return word;
}

static bool read_number(const char **cursor, const char *what, int64_t min, int64_t max,
                        int64_t *value, Error *error) {
    const Word word = next_field(cursor);
    if (word_is_any_case(word, "none"))
        return true;
    if (!word_to_int64(word, value))
        return FAIL(error, "the %s '%.*s' is not a number", what, WORD_ARGS(word));
    *value = max_int64(min_int64(*value, max), min);
    return true;
}

static bool read_move_line(const char *line, const Position *position, BookEntry *entry,
                           Error *error) {
    const bool is_forbidden = word_is(word_peek(line), DB_FORBIDDEN);
    if (is_forbidden)
        word_next(&line);
    const Word word = next_field(&line);
    if (word_is_any_case(word, "none") || word_is(word, "resign") || word_is(word, "win"))
        return true;
    const Move move = sfen_parse_legal_move(position, word, error);
    if (!move)
        return false;
    const Move reply = sfen_parse_move(next_field(&line));
    int64_t score = BOOK_NO_SCORE;
    int64_t depth = 0;
    int64_t count = 1;
    if (!read_number(&line, "score", -INT16_MAX, INT16_MAX, &score, error) ||
        !read_number(&line, "depth", 0, BOOK_MAX_DEPTH, &depth, error) ||
        !read_number(&line, "count", 0, UINT32_MAX, &count, error))
        return false;
    book_entry_merge(entry, (BookMove){move, reply, (int16_t)score, (uint8_t)depth, is_forbidden,
                                       (uint32_t)count});
    return true;
}

typedef struct {
    BookTable *table;
    Position position;
    BookEntry *entry; // NULL above the first position, and under a broken one
    bool is_book;
    size_t lines_left; // before another position must come
} Loading;

static bool load_line(Loading *loading, const char *line, Error *error) {
    loading->is_book |= strncmp(line, "#YANEURAOU-DB", strlen("#YANEURAOU-DB")) == 0;
    const char *sfen = sfen_in(line);
    if (!sfen)
        return !loading->entry || read_move_line(line, &loading->position, loading->entry, error);
    loading->entry = sfen_read(&sfen, &loading->position, error)
                         ? book_table_add(loading->table, &loading->position)
                         : NULL;
    if (!loading->entry)
        return false;
    loading->is_book = true;
    loading->lines_left = MAX_LINES_OF_A_POSITION;
    return true;
}

bool db_load(FILE *file, const char *name, BookTable *table, BookFaults *faults, Error *error) {
    LineReader reader = {.file = file};
    Loading loading = {.table = table, .lines_left = MAX_LINES_OF_A_POSITION};
    uint64_t size = 0;
    LineStatus status = LINE_END;
    while (size <= DB_LOAD_LIMIT && loading.lines_left > 0 &&
           (loading.is_book || reader.number < MAX_TITLE_LINES) &&
           (status = line_reader_next(&reader)) == LINE_READ) {
        size += reader.line.length + 1;
        loading.lines_left--;
        line_reader_tidy_blanks(&reader);
        if (!load_line(&loading, reader.line.data, error) && faults->count++ == 0)
            error_format(&faults->first, "%s:%zu: %s", name, reader.number, error->message);
    }
    const size_t line = reader.number;
    line_reader_destroy(&reader);
    if (ferror(file))
        return FAIL(error, "%s: cannot read: %s", name, strerror(errno));
    if (!loading.is_book)
        return FAIL(error, "%s: neither a Tokin book nor a YaneuraOu one", name);
    if (status == LINE_TOO_LONG)
        return FAIL(error, "%s:%zu: longer than the limit of %d bytes", name, line, LINE_LIMIT);
    if (loading.lines_left == 0)
        return FAIL(error, "%s:%zu: no position within the limit of %d lines", name, line,
                    MAX_LINES_OF_A_POSITION);
    return size <= DB_LOAD_LIMIT || FAIL(error, "%s: past the limit of 4 GB for loading", name);
}

// Reads on to the first "sfen" line that starts after `offset`, or from the top for 0.
static const char *seek_sfen(LineReader *reader, uint64_t offset) {
    if (!file_seek(reader->file, offset))
        return NULL;
    for (int byte = 0; offset > 0 && byte != '\n' && byte != '\r' && byte != EOF;)
        byte = getc(reader->file);
    const char *sfen = NULL;
    for (int i = 0; i < 2 * MAX_TITLE_LINES && !sfen && line_reader_next(reader) == LINE_READ; i++)
        sfen = sfen_in(text_string(&reader->line));
    return sfen;
}

bool db_seems_sorted(FILE *file, uint64_t size) {
    LineReader reader = {.file = file};
    Text previous = {0};
    bool sorted = true;
    for (uint64_t i = 0; i < SORTED_SAMPLES && sorted; i++) {
        const char *sfen = seek_sfen(&reader, size / SORTED_SAMPLES * i);
        sorted =
            sfen && reader.units == LINES_OF_BYTES && strcmp(text_string(&previous), sfen) <= 0;
        text_clear(&previous);
        text_append(&previous, sfen ? sfen : "");
    }
    text_destroy(&previous);
    line_reader_destroy(&reader);
    return sorted;
}

// Books differ in their move numbers, so `wanted` ends before that.
static int compare_sfen(const char *sfen, const char *wanted) {
    const size_t length = strlen(wanted);
    const int order = strncmp(sfen, wanted, length);
    return order != 0 ? order : (unsigned char)sfen[length] > ' ';
}

void db_probe(FILE *file, uint64_t size, const Position *position, BookEntry *entry) {
    SfenText wanted = sfen_of_position(position);
    *strrchr(wanted.text, ' ') = '\0';
    LineReader reader = {.file = file};
    uint64_t low = 0;
    for (uint64_t high = size; low < high;) {
        const uint64_t middle = low + (high - low) / 2;
        const char *sfen = seek_sfen(&reader, middle);
        if (sfen && compare_sfen(sfen, wanted.text) < 0)
            low = middle + 1;
        else
            high = middle;
    }

    entry->count = 0;
    Error unused;
    const char *sfen = seek_sfen(&reader, low);
    for (bool matches = sfen && compare_sfen(sfen, wanted.text) == 0;
         matches && line_reader_next(&reader) == LINE_READ;) {
        sfen = sfen_in(text_string(&reader.line));
        if (sfen)
            matches = compare_sfen(sfen, wanted.text) == 0;
        else
            read_move_line(text_string(&reader.line), position, entry, &unused);
    }
    line_reader_destroy(&reader);
}
