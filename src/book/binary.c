#include "book/binary.h"

#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, VERSION_AT = 8, COUNT_AT = 12, HEADER_SIZE = 16, OFFSET_SIZE = 4 };

// A record is a checksum of the rest, the move number, the key with its size, then the moves.
enum { NUMBER_AT = 4, KEY_SIZE_AT = 6, KEY_AT = 7 };
enum { REPLY_AT = 2, SCORE_AT = 4, DEPTH_AT = 6, FLAGS_AT = 7, PLAYED_AT = 8, MOVE_SIZE = 12 };
enum { MAX_RECORD_SIZE = KEY_AT + MAX_KEY_SIZE + MAX_MOVES * MOVE_SIZE };

static uint64_t index_place(uint64_t index) {
    return HEADER_SIZE + index * OFFSET_SIZE;
}

bool binary_book_open(BinaryBook *book, Error *error) {
    uint8_t header[HEADER_SIZE];
    if (!book_source_read(&book->source, 0, header, sizeof header, error))
        return false;
    const unsigned version = (unsigned)bytes_get(header + VERSION_AT, 4);
    if (version != VERSION)
        return FAIL(error, "book format version %u is not known to this Tokin, which reads %d",
                    version, VERSION);
    book->count = (uint32_t)bytes_get(header + COUNT_AT, 4);

    // The index ends with the file's size.
    uint8_t last[OFFSET_SIZE];
    if (!book_source_read(&book->source, index_place(book->count), last, sizeof last, error))
        return false;
    const uint64_t size = bytes_get(last, OFFSET_SIZE);
    return size == book->source.size ||
           FAIL(error, "%s: %" PRIu64 " bytes where its index needs %" PRIu64,
                size > book->source.size ? tr("truncated") : tr("too long"), book->source.size,
                size);
}

static BookMove parse_move(const uint8_t *bytes) {
    return (BookMove){.move = (Move)bytes_get(bytes, 2),
                      .reply = (Move)bytes_get(bytes + REPLY_AT, 2),
                      .score = (int16_t)bytes_get(bytes + SCORE_AT, 2),
                      .depth = bytes[DEPTH_AT],
                      .is_forbidden = bytes[FLAGS_AT] & 1,
                      .count = (uint32_t)bytes_get(bytes + PLAYED_AT, 4)};
}

bool binary_book_read(const BinaryBook *book, uint32_t index, BookEntry *entry, Error *error) {
    uint8_t offsets[2 * OFFSET_SIZE];
    if (!book_source_read(&book->source, index_place(index), offsets, sizeof offsets, error))
        return false;
    const uint64_t start = bytes_get(offsets, OFFSET_SIZE);
    const uint64_t size = bytes_get(offsets + OFFSET_SIZE, OFFSET_SIZE) - start;
    uint8_t record[MAX_RECORD_SIZE];
    if (size < KEY_AT || size > sizeof record ||
        !book_source_read(&book->source, start, record, size, error) ||
        bytes_get(record, 4) != bytes_checksum(record + NUMBER_AT, size - NUMBER_AT) ||
        record[KEY_SIZE_AT] > min_int(MAX_KEY_SIZE, (int)size - KEY_AT))
        return FAIL(error, "damaged at position %" PRIu32, index + 1);

    entry->move_number = max_int((int)bytes_get(record + NUMBER_AT, 2), 1);
    entry->key = (BookKey){.size = record[KEY_SIZE_AT]};
    memcpy(entry->key.bytes, record + KEY_AT, entry->key.size);
    entry->count = 0;
    for (size_t at = KEY_AT + (size_t)entry->key.size; at + MOVE_SIZE <= size; at += MOVE_SIZE)
        book_entry_merge(entry, parse_move(record + at));
    return true;
}

bool binary_book_probe(const BinaryBook *book, const Position *position, BookEntry *entry,
                       Error *error) {
    const BookKey key = book_key_of(position);
    for (uint32_t low = 0, high = book->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (!binary_book_read(book, middle, entry, error))
            return false;
        const int order = book_key_compare(&entry->key, &key);
        if (order == 0)
            return true;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    entry->count = 0;
    return true;
}

static size_t record_size(const BookEntry *entry) {
    return KEY_AT + (size_t)entry->key.size + (size_t)entry->count * MOVE_SIZE;
}

static void write_record(const BookEntry *entry, FILE *file) {
    uint8_t record[MAX_RECORD_SIZE];
    bytes_put(record + NUMBER_AT, 2, (uint64_t)min_int(entry->move_number, UINT16_MAX));
    record[KEY_SIZE_AT] = entry->key.size;
    memcpy(record + KEY_AT, entry->key.bytes, entry->key.size);
    uint8_t *at = record + KEY_AT + entry->key.size;
    for (const BookMove *move = entry->moves; move < entry->moves + entry->count;
         move++, at += MOVE_SIZE) {
        bytes_put(at, 2, move->move);
        bytes_put(at + REPLY_AT, 2, move->reply);
        bytes_put(at + SCORE_AT, 2, (uint16_t)move->score);
        at[DEPTH_AT] = move->depth;
        at[FLAGS_AT] = move->is_forbidden;
        bytes_put(at + PLAYED_AT, 4, move->count);
    }
    bytes_put(record, 4, bytes_checksum(record + NUMBER_AT, record_size(entry) - NUMBER_AT));
    fwrite(record, 1, record_size(entry), file);
}

static void write_field(uint64_t value, FILE *file) {
    uint8_t bytes[4];
    bytes_put(bytes, sizeof bytes, value);
    fwrite(bytes, 1, sizeof bytes, file);
}

static bool write_sorted(const BookEntry *entries, size_t count, const char *path, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    fputs(BINARY_BOOK_MAGIC, draft.stream);
    write_field(VERSION, draft.stream);
    write_field(count, draft.stream);
    uint64_t offset = index_place(count + 1);
    for (size_t i = 0; i < count; offset += record_size(&entries[i++]))
        write_field(offset, draft.stream);
    write_field(offset, draft.stream);
    if (offset > UINT32_MAX) {
        draft_abandon(&draft);
        return FAIL(error, "%s: the book would pass the limit of 4 GB", path);
    }
    for (size_t i = 0; i < count; i++)
        write_record(&entries[i], draft.stream);
    return draft_commit(&draft, error);
}

static int compare_entries(const void *a, const void *b) {
    return book_key_compare(&((const BookEntry *)a)->key, &((const BookEntry *)b)->key);
}

bool binary_book_save(const BookTable *table, const char *path, Error *error) {
    BookEntry *sorted = memory_zeroed(table->count + 1, sizeof *sorted);
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++)
        if (table->entries[i].count > 0)
            sorted[count++] = table->entries[i];
    qsort(sorted, count, sizeof *sorted, compare_entries);
    const bool ok = write_sorted(sorted, count, path, error);
    memory_free(sorted);
    return ok;
}
