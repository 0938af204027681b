#include "book/db_index.h"

#include "book/db.h"
#include "os/file.h"
#include "os/line_reader.h"
#include "os/memory.h"
#include "shogi/sfen.h"

#include <errno.h>
#include <string.h>

enum { CHUNK_SIZE = 256 << 10, SORTED_SPACING = 16 << 10, OFFSET_BITS = 40, LONGEST_BOARD = 200 };

#define OFFSET_MASK ((UINT64_C(1) << OFFSET_BITS) - 1)

static void places_add(DbPlaces *places, uint64_t place) {
    places->items = memory_grow(places->items, &places->capacity, places->count + 1, sizeof place);
    places->items[places->count++] = place;
}

void db_index_destroy(DbIndex *index) {
    memory_free(index->sorted.items);
    memory_free(index->unsorted.items);
    *index = (DbIndex){0};
}

static bool is_digit(char character) {
    return (uint8_t)(character - '0') < 10;
}

// Only boards are compared, since books spell the hands in any order and differ in move numbers.
static int compare_boards(StringView a, StringView b) {
    const int order = memcmp(a.start, b.start, a.length < b.length ? a.length : b.length);
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

// The same however the empty squares are split up.
static uint64_t board_hash(StringView board) {
    uint64_t hash = 0;
    unsigned square = 0;
    for (const char *at = board.start; at < board.start + board.length; at++) {
        square += is_digit(*at) ? (unsigned)(*at - '0') : 1;
        hash = is_digit(*at) ? hash : (hash ^ (square << 8 | (uint8_t)*at)) * 0x9e3779b97f4a7c15;
    }
    return hash & ~OFFSET_MASK;
}

// Whether bisection by text can find the board: "45" must have been written as "9".
static bool is_plain(StringView board) {
    if (board.length == 0 || board.length > LONGEST_BOARD)
        return false;
    uint8_t flaws = 0;
    for (size_t i = 0; i + 1 < board.length; i++)
        flaws |= (uint8_t)((int)is_digit(board.start[i]) & is_digit(board.start[i + 1])) |
                 (uint8_t)((int8_t)board.start[i] < ' ');
    return !flaws;
}

typedef struct {
    DbIndex *index;
    char previous[LONGEST_BOARD]; // the last board that was in order
    size_t previous_length;
    uint64_t previous_offset;
} Scan;

static bool is_line_end(char character) {
    return character == '\n' || character == '\r';
}

// Blanks, and the bytes of no-break spaces and byte-order marks.
static bool is_padding(char character) {
    return (int8_t)character <= ' ' && !is_line_end(character);
}

static void note_position(Scan *scan, StringView board, uint64_t offset) {
    DbPlaces *sorted = &scan->index->sorted;
    if (scan->index->unsorted.count == 0 && is_plain(board) &&
        compare_boards((StringView){scan->previous, scan->previous_length}, board) <= 0) {
        memcpy(scan->previous, board.start, board.length);
        scan->previous_length = board.length;
        scan->previous_offset = offset;
        if (sorted->count == 0 || offset >= sorted->items[sorted->count - 1] + SORTED_SPACING)
            places_add(sorted, offset);
        return;
    }
    size_t length = 0;
    while (length < board.length && (int8_t)board.start[length] > ' ')
        length++;
    places_add(&scan->index->unsorted, board_hash((StringView){board.start, length}) | offset);
}

// Moves hardly ever hold a small "s", so looking for that letter skips them at memchr's speed.
static void scan_lines(Scan *scan, const char *start, const char *end, uint64_t offset) {
    for (const char *at = start; (at = memchr(at, 's', (size_t)(end - at)));) {
        const char *word = at++;
        if (end - word < 6 || memcmp(word, "sfen", 4) != 0 || !is_padding(word[4]))
            continue;
        const char *line = word;
        while (line > start && is_padding(line[-1]))
            line--;
        if (line > start && !is_line_end(line[-1]))
            continue;
        for (at = word + 4; at < end && is_padding(*at);)
            at++;
        const char *blank = memchr(at, ' ', (size_t)min_int64(end - at, LONGEST_BOARD));
        const StringView board = {
            at, (size_t)(blank ? blank - at : min_int64(end - at, LONGEST_BOARD))};
        note_position(scan, board, offset + (uint64_t)(word - start));
        at += blank && scan->index->unsorted.count == 0 ? board.length : 0;
    }
}

bool db_index_build(DbIndex *index, FILE *file, Error *error) {
    if (file_size(file) > OFFSET_MASK)
        return FAIL(error, "longer than the limit of 1 TB");
    Scan scan = {.index = index};
    char *chunk = memory_resize(NULL, CHUNK_SIZE, 1);
    uint64_t offset = 0;
    size_t size = 0;
    do {
        size += fread(chunk + size, 1, CHUNK_SIZE - size, file);
        size_t whole = size;
        while (size == CHUNK_SIZE && whole > 0 && !is_line_end(chunk[whole - 1]))
            whole--;
        whole = whole > 0 ? whole : size;
        scan_lines(&scan, chunk, chunk + whole, offset);
        offset += whole;
        size -= whole;
        memmove(chunk, chunk + whole, size);
    } while (!feof(file) && !ferror(file) && index->sorted.count + index->unsorted.count > 0);
    memory_free(chunk);
    if (index->sorted.count > 0)
        places_add(&index->sorted, scan.previous_offset);
    return !ferror(file) || FAIL(error, "cannot read: %s", strerror(errno));
}

typedef struct {
    LineReader reader;
    const Position *position;
    StringView board;
    BookEntry *entry;
} Probe;

static bool next_line(Probe *probe) {
    if (line_reader_next(&probe->reader) != LINE_READ)
        return false;
    line_reader_tidy_blanks(&probe->reader);
    return true;
}

// Takes the moves from the positions whose lines start from `first` to `last`.
static void read_range(Probe *probe, uint64_t first, uint64_t last) {
    FILE *file = probe->reader.file;
    const uint64_t hash = board_hash(probe->board);
    bool matches = false;
    Error unused;
    file_seek(file, first);
    for (uint64_t offset = first; next_line(probe); offset = file_offset(file)) {
        const char *line = probe->reader.line.data;
        const char *sfen = db_position_in(line);
        if (sfen && offset > last)
            break;
        Position position;
        if (sfen)
            matches = board_hash(word_peek(sfen)) == hash && sfen_read(&sfen, &position, &unused) &&
                      position_equals(&position, probe->position);
        else if (matches)
            db_read_move(line, probe->position, probe->entry, &(bool){0}, &unused);
    }
}

// How the board at that offset compares with the one wanted.
static int order_at(Probe *probe, uint64_t offset) {
    const char *sfen = file_seek(probe->reader.file, offset) && next_line(probe)
                           ? db_position_in(probe->reader.line.data)
                           : NULL;
    return sfen ? compare_boards(word_peek(sfen), probe->board) : 1;
}

static void bisect(Probe *probe, const DbPlaces *places) {
    size_t low = 0;
    for (size_t high = places->count - 1; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(order_at(probe, places->items[middle]) < 0 ? &low : &high) = middle;
    }
    size_t high = low + 1;
    while (high + 1 < places->count && order_at(probe, places->items[high]) == 0)
        high++;
    read_range(probe, places->items[low], places->items[high]);
}

bool db_index_probe(const DbIndex *index, FILE *file, const Position *position, BookEntry *entry,
                    Error *error) {
    const SfenText sfen = sfen_of_position(position);
    Probe probe = {{.file = file}, position, word_peek(sfen.text), entry};
    if (index->sorted.count > 0)
        bisect(&probe, &index->sorted);
    const uint64_t hash = board_hash(probe.board);
    for (size_t i = 0; i < index->unsorted.count; i++) {
        const uint64_t offset = index->unsorted.items[i] ^ hash;
        if (offset <= OFFSET_MASK)
            read_range(&probe, offset, offset);
    }
    line_reader_destroy(&probe.reader);
    return !ferror(file) || FAIL(error, "cannot read: %s", strerror(errno));
}
