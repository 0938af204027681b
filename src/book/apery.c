#include "book/apery.h"

#include "os/bytes.h"
#include "os/memory.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"

#include <inttypes.h>
#include <stdlib.h>

// A row starts with the hash. Its move is coded as ours are.
enum { MOVE_AT = 8, COUNT_AT = 10, SCORE_AT = 12, ROW_SIZE = 16 };
enum { HAND_TYPES = 7, HAND_COUNTS = 19, ROWS_TO_RECOGNISE = 256 };

#define LOAD_LIMIT (UINT64_C(1) << 30)

// The hash's numbers are the first outputs of the standard 64-bit Mersenne Twister, in this order.
struct AperyKeys {
    uint64_t pieces[PIECE_COUNT - 1][SQUARE_COUNT];
    uint64_t hand[HAND_TYPES][HAND_COUNTS];
    uint64_t white;
};

enum { TWISTER_WORDS = 312, TWISTER_STEP = 156, TWISTER_SEED = 5489 };

typedef struct {
    uint64_t words[TWISTER_WORDS];
    int next;
} Twister;

static uint64_t twister_next(Twister *twister) {
    const int at = twister->next;
    twister->next = (at + 1) % TWISTER_WORDS;
    const uint64_t joined =
        (twister->words[at] >> 31 << 31) | (twister->words[twister->next] & INT32_MAX);
    uint64_t bits = twister->words[(at + TWISTER_STEP) % TWISTER_WORDS] ^ joined >> 1 ^
                    (joined & 1) * 0xb5026f5aa96619e9;
    twister->words[at] = bits;
    bits ^= bits >> 29 & 0x5555555555555555;
    bits ^= bits << 17 & 0x71d67fffeda60000;
    bits ^= bits << 37 & 0xfff7eee000000000;
    return bits ^ bits >> 43;
}

static AperyKeys *keys_create(void) {
    Twister twister = {{TWISTER_SEED}, 0};
    for (uint64_t *word = twister.words + 1; word < twister.words + TWISTER_WORDS; word++)
        *word =
            6364136223846793005 * (word[-1] ^ word[-1] >> 62) + (uint64_t)(word - twister.words);
    AperyKeys *keys = memory_zeroed(1, sizeof *keys);
    for (int piece = 0; piece < PIECE_COUNT - 1; piece++)
        for (Square square = 0; square < SQUARE_COUNT; square++)
            keys->pieces[piece][square] = twister_next(&twister);
    for (int type = 0; type < HAND_TYPES; type++)
        for (int count = 0; count < HAND_COUNTS; count++)
            keys->hand[type][count] = twister_next(&twister);
    keys->white = twister_next(&twister);
    return keys;
}

// Only the mover's hand counts. False if that is too full.
static bool hash_position(const AperyKeys *keys, const Position *position, uint64_t *hash) {
    *hash = position->side == WHITE ? keys->white : 0;
    for (Square square = 0; square < SQUARE_COUNT; square++)
        if (position->board[square] != NO_PIECE)
            *hash ^= keys->pieces[position->board[square]][square];
    for (int i = 0; i < HAND_TYPES; i++) {
        const int count = hand_count(position->hands[position->side], hand_order[i]);
        if (count >= HAND_COUNTS)
            return false;
        *hash ^= keys->hand[HAND_TYPES - 1 - i][count];
    }
    return true;
}

typedef struct {
    uint64_t hash;
    BookMove move;
} AperyRow;

static bool read_row(const BookSource *source, uint64_t index, AperyRow *row, Error *error) {
    uint8_t bytes[ROW_SIZE];
    if (!book_source_read(source, index * ROW_SIZE, bytes, sizeof bytes, error))
        return false;
    const int score = clamp_int((int32_t)bytes_get(bytes + SCORE_AT, 4), -INT16_MAX, INT16_MAX);
    *row = (AperyRow){bytes_get(bytes, 8),
                      {.move = (Move)bytes_get(bytes + MOVE_AT, 2),
                       .score = (int16_t)score,
                       .count = (uint32_t)bytes_get(bytes + COUNT_AT, 2)}};
    return true;
}

bool apery_recognises(const BookSource *source) {
    AperyRow row;
    uint64_t count = 0;
    for (uint64_t least = 0;
         count < ROWS_TO_RECOGNISE && read_row(source, count, &row, &(Error){0}); count++) {
        const Move move = row.move.move;
        if (row.hash < least || move == NO_MOVE || move_to(move) >= SQUARE_COUNT ||
            move_from(move) >= ORIGIN_COUNT)
            return false;
        least = row.hash;
    }
    return count > 0;
}

bool apery_open(AperyBook *book, Error *error) {
    book->keys = keys_create();
    return book->source.size % ROW_SIZE == 0 ||
           FAIL(error, "truncated: %" PRIu64 " bytes are no whole number of moves",
                book->source.size);
}

void apery_close(AperyBook *book) {
    memory_free(book->keys);
    *book = (AperyBook){0};
}

// Merges the position's moves into the entry, and tells the row of the first.
static bool find(const AperyBook *book, const Position *position, BookEntry *entry, uint64_t *first,
                 Error *error) {
    const uint64_t count = book->source.size / ROW_SIZE;
    uint64_t hash;
    AperyRow row;
    *first = 0;
    if (!hash_position(book->keys, position, &hash))
        return true;
    for (uint64_t high = count; *first < high;) {
        const uint64_t middle = *first + (high - *first) / 2;
        if (!read_row(&book->source, middle, &row, error))
            return false;
        if (row.hash < hash)
            *first = middle + 1;
        else
            high = middle;
    }
    for (uint64_t at = *first; at < count && at < *first + MAX_MOVES; at++) {
        if (!read_row(&book->source, at, &row, error))
            return false;
        if (row.hash != hash)
            break;
        book_entry_merge(entry, row.move);
    }
    return true;
}

bool apery_probe(const AperyBook *book, const Position *position, BookEntry *entry, Error *error) {
    return find(book, position, entry, &(uint64_t){0}, error);
}

typedef struct {
    AperyBook book;   // in memory, where no read fails
    bool *is_reached; // by a position's first row
    BookTable found;
    BookEntry entry;
    BookFaults *faults;
} AperyWalk;

// Whether the book has the position.
static bool reach(AperyWalk *walk, const Position *position) {
    uint64_t first;
    walk->entry.count = 0;
    find(&walk->book, position, &walk->entry, &first, &(Error){0});
    if (walk->entry.count > 0 && !walk->is_reached[first]) {
        walk->is_reached[first] = true;
        book_table_take_legal(&walk->found, position, &walk->entry, walk->faults);
    }
    return walk->entry.count > 0;
}

static void reach_by_any_move(AperyWalk *walk, const Position *position) {
    Move moves[MAX_MOVES];
    for (int i = 0, count = movegen_legal(position, moves); i < count; i++) {
        Position next = *position;
        position_play(&next, moves[i]);
        reach(walk, &next);
    }
}

// A book for one side lacks the positions in between, so those after its moves are looked through.
static void walk_from(AperyWalk *walk, const Position *start) {
    size_t index = walk->found.count;
    if (!reach(walk, start))
        reach_by_any_move(walk, start);
    for (; index < walk->found.count; index++) {
        const Position position = book_entry_position(&walk->found.entries[index]);
        reach_by_any_move(walk, &position);
        for (int i = 0; i < walk->found.entries[index].count; i++) {
            Position next = position;
            position_play(&next, walk->found.entries[index].moves[i].move);
            if (!reach(walk, &next))
                reach_by_any_move(walk, &next);
        }
    }
}

static void count_unreached(const AperyWalk *walk) {
    const uint8_t *bytes = walk->book.source.memory;
    size_t count = 0;
    for (uint64_t at = 0; at < walk->book.source.size; at += ROW_SIZE)
        count += !walk->is_reached[at / ROW_SIZE] &&
                 (at == 0 || bytes_get(bytes + at, 8) != bytes_get(bytes + at - ROW_SIZE, 8));
    if (count > 0)
        error_format(&walk->faults->first, "no line of play leads to %zu of its positions", count);
    walk->faults->count += count;
}

bool apery_load(const AperyBook *book, BookTable *table, BookFaults *faults, Error *error) {
    if (book->source.size > LOAD_LIMIT)
        return FAIL(error, "past the limit of 1 GB for loading");
    const size_t size = (size_t)book->source.size;
    uint8_t *bytes = memory_zeroed(size, 1);
    AperyWalk walk = {.book = {{.memory = bytes, .size = size}, book->keys},
                      .is_reached = memory_zeroed(size / ROW_SIZE, sizeof(bool)),
                      .faults = faults};
    const bool ok = book_source_read(&book->source, 0, bytes, size, error);
    for (Handicap handicap = HANDICAP_NONE; ok && handicap < HANDICAP_COUNT; handicap++) {
        const Position start = handicap_position(handicap);
        walk_from(&walk, &start);
    }
    if (ok)
        count_unreached(&walk);
    for (size_t i = 0; i < walk.found.count; i++) {
        const Position position = book_entry_position(&walk.found.entries[i]);
        book_table_take_legal(table, &position, &walk.found.entries[i], faults);
    }
    book_table_destroy(&walk.found);
    book_entry_destroy(&walk.entry);
    memory_free(walk.is_reached);
    memory_free(bytes);
    return ok;
}

// A position's most played move comes first.
static int compare_rows(const void *left, const void *right) {
    const AperyRow *a = left;
    const AperyRow *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    if (a->move.count != b->move.count)
        return a->move.count > b->move.count ? -1 : 1;
    return a->move.move - b->move.move;
}

static void write_row(const AperyRow *row, FILE *file) {
    uint8_t bytes[ROW_SIZE];
    bytes_put(bytes, 8, row->hash);
    bytes_put(bytes + MOVE_AT, 2, row->move.move);
    bytes_put(bytes + COUNT_AT, 2, (uint64_t)min_int64(row->move.count, UINT16_MAX));
    bytes_put(bytes + SCORE_AT, 4,
              row->move.score == BOOK_NO_SCORE ? 0 : (uint32_t)row->move.score);
    fwrite(bytes, 1, sizeof bytes, file);
}

bool apery_write(const BookTable *table, FILE *file, Error *error) {
    AperyKeys *keys = keys_create();
    AperyRow *rows = NULL;
    size_t count = 0;
    size_t capacity = 0;
    bool ok = true;
    for (size_t i = 0; i < table->count && ok; i++) {
        const BookEntry *entry = &table->entries[i];
        const Position position = book_entry_position(entry);
        uint64_t hash;
        ok = hash_position(keys, &position, &hash) ||
             FAIL(error, "this format cannot hold so many pieces in hand: %s",
                  sfen_of_position(&position).text);
        rows = memory_grow(rows, &capacity, count + (size_t)entry->count + 1, sizeof *rows);
        for (int j = 0; j < entry->count; j++)
            if (!entry->moves[j].is_forbidden)
                rows[count++] = (AperyRow){hash, entry->moves[j]};
    }
    ok = ok && (count > 0 || FAIL(error, "this format cannot hold a book without moves"));
    if (ok)
        qsort(rows, count, sizeof *rows, compare_rows);
    for (size_t i = 0; ok && i < count; i++)
        write_row(&rows[i], file);
    memory_free(rows);
    memory_free(keys);
    return ok;
}
