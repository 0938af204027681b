#include "book/ybb.h"

#include "os/bytes.h"
#include "os/memory.h"
#include "shogi/packed.h"
#include "shogi/sfen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC_AND_VERSION YBB_MAGIC "1"

enum { COUNT_AT = 16, FLAGS_AT = 24, HEADER_SIZE = 32, HAS_DEPTHS = 1 };

// A row of the index starts with the position. Its offset counts from the end of the index.
enum { OFFSET_AT = 32, PLY_AT = 40, MOVE_COUNT_AT = 42, ROW_SIZE = 44 };
enum { SCORE_AT = 2, DEPTH_AT = 4, DEEP_MOVE_SIZE = 6 };

static uint64_t row_place(uint64_t index) {
    return HEADER_SIZE + index * ROW_SIZE;
}

static bool read_row(const YbbBook *book, uint64_t index, uint8_t row[ROW_SIZE], Error *error) {
    return book_source_read(&book->source, row_place(index), row, ROW_SIZE, error);
}

static bool read_moves(const YbbBook *book, const uint8_t row[ROW_SIZE], BookEntry *entry,
                       Error *error) {
    uint8_t bytes[MAX_MOVES * DEEP_MOVE_SIZE];
    const uint64_t offset = bytes_get(row + OFFSET_AT, 8);
    const size_t count = (size_t)bytes_get(row + MOVE_COUNT_AT, 2);
    const size_t size = count * (size_t)book->move_size;
    if (count > MAX_MOVES || offset > INT64_MAX)
        return FAIL(error, "the index is damaged");
    if (!book_source_read(&book->source, row_place(book->count) + offset, bytes, size, error))
        return false;
    for (const uint8_t *at = bytes; at < bytes + size; at += book->move_size) {
        const int depth = book->move_size == DEEP_MOVE_SIZE ? (int)bytes_get(at + DEPTH_AT, 2) : 0;
        const int score = max_int((int16_t)bytes_get(at + SCORE_AT, 2), -INT16_MAX);
        book_entry_merge(entry, (BookMove){.move = packed_move_read((unsigned)bytes_get(at, 2)),
                                           .score = (int16_t)score,
                                           .depth = (uint8_t)min_int(depth, BOOK_MAX_DEPTH),
                                           .count = 1});
    }
    return true;
}

bool ybb_open(YbbBook *book, Error *error) {
    uint8_t header[HEADER_SIZE];
    if (!book_source_read(&book->source, 0, header, sizeof header, error))
        return false;
    const uint64_t flags = bytes_get(header + FLAGS_AT, 8);
    if (memcmp(header, MAGIC_AND_VERSION, sizeof MAGIC_AND_VERSION) != 0 || flags > HAS_DEPTHS)
        return FAIL(error, "a later kind of .ybb than this Tokin reads");
    book->count = bytes_get(header + COUNT_AT, 8);
    book->move_size = flags & HAS_DEPTHS ? DEEP_MOVE_SIZE : DEPTH_AT;
    if (book->count > (book->source.size - HEADER_SIZE) / ROW_SIZE)
        return FAIL(error, "truncated: no room for its %" PRIu64 " positions", book->count);

    // A download that broke off has lost the last position's moves.
    uint8_t row[ROW_SIZE];
    BookEntry last = {0};
    const bool ok = book->count == 0 || (read_row(book, book->count - 1, row, error) &&
                                         read_moves(book, row, &last, error));
    book_entry_destroy(&last);
    return ok;
}

bool ybb_probe(const YbbBook *book, const Position *position, BookEntry *entry, Error *error) {
    uint8_t key[PACKED_POSITION_SIZE];
    if (!packed_position_write(position, key))
        return true;
    for (uint64_t low = 0, high = book->count; low < high;) {
        const uint64_t middle = low + (high - low) / 2;
        uint8_t row[ROW_SIZE];
        if (!read_row(book, middle, row, error))
            return false;
        const int order = memcmp(row, key, sizeof key);
        if (order == 0)
            return read_moves(book, row, entry, error);
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return true;
}

bool ybb_load(const YbbBook *book, BookTable *table, BookFaults *faults, Error *error) {
    BookEntry entry = {0};
    bool ok = true;
    for (uint64_t i = 0; i < book->count && ok; i++) {
        uint8_t row[ROW_SIZE];
        Position position;
        entry.count = 0;
        ok = read_row(book, i, row, error) && read_moves(book, row, &entry, error);
        if (ok && packed_position_read(row, &position, error)) {
            position.move_number = max_int((int)bytes_get(row + PLY_AT, 2), 1);
            book_table_take_legal(table, &position, &entry, faults);
        } else if (ok && faults->count++ == 0) {
            error_format(&faults->first, "position %" PRIu64 ": %s", i + 1, error->message);
        }
    }
    book_entry_destroy(&entry);
    return ok;
}

typedef struct {
    uint8_t bytes[ROW_SIZE];
    const BookEntry *entry;
} YbbRow;

static int compare_rows(const void *a, const void *b) {
    return memcmp(((const YbbRow *)a)->bytes, ((const YbbRow *)b)->bytes, PACKED_POSITION_SIZE);
}

static void write_moves(const BookEntry *entry, FILE *file) {
    for (const BookMove *move = entry->moves; move < entry->moves + entry->count; move++) {
        uint8_t bytes[DEEP_MOVE_SIZE];
        bytes_put(bytes, 2, packed_move_of(move->move));
        bytes_put(bytes + SCORE_AT, 2, move->score == BOOK_NO_SCORE ? 0 : (uint16_t)move->score);
        bytes_put(bytes + DEPTH_AT, 2, move->depth);
        if (!move->is_forbidden)
            fwrite(bytes, 1, sizeof bytes, file);
    }
}

static void write_rows(YbbRow *rows, size_t count, FILE *file) {
    uint8_t header[HEADER_SIZE] = MAGIC_AND_VERSION;
    bytes_put(header + COUNT_AT, 8, count);
    bytes_put(header + FLAGS_AT, 8, HAS_DEPTHS);
    fwrite(header, 1, sizeof header, file);
    qsort(rows, count, sizeof *rows, compare_rows);
    uint64_t offset = 0;
    for (YbbRow *row = rows; row < rows + count; row++) {
        bytes_put(row->bytes + OFFSET_AT, 8, offset);
        fwrite(row->bytes, 1, ROW_SIZE, file);
        offset += bytes_get(row->bytes + MOVE_COUNT_AT, 2) * DEEP_MOVE_SIZE;
    }
    for (size_t i = 0; i < count; i++)
        write_moves(rows[i].entry, file);
}

bool ybb_write(const BookTable *table, FILE *file, Error *error) {
    YbbRow *rows = memory_zeroed(table->count + 1, sizeof *rows);
    size_t count = 0;
    bool ok = true;
    for (size_t i = 0; i < table->count && ok; i++) {
        const BookEntry *entry = &table->entries[i];
        const Position position = book_entry_position(entry);
        int allowed = 0;
        for (int j = 0; j < entry->count; j++)
            allowed += !entry->moves[j].is_forbidden;
        if (allowed == 0)
            continue;
        YbbRow *row = &rows[count++];
        row->entry = entry;
        bytes_put(row->bytes + PLY_AT, 2, (uint64_t)min_int(entry->move_number, UINT16_MAX));
        bytes_put(row->bytes + MOVE_COUNT_AT, 2, (uint64_t)allowed);
        ok = packed_position_write(&position, row->bytes) ||
             FAIL(error, "this format needs both kings and at most one set of pieces: %s",
                  sfen_of_position(&position).text);
    }
    if (ok)
        write_rows(rows, count, file);
    memory_free(rows);
    return ok;
}
