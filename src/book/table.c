#include "book/table.h"

#include "os/bytes.h"
#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <string.h>

enum { TYPE_BITS = 4 };

static void put_bits(BookKey *key, int *at, int count, unsigned value) {
    for (int i = 0; i < count; i++, ++*at)
        key->bytes[*at / 8] |= (uint8_t)((value >> i & 1) << *at % 8);
}

BookKey book_key_of(const Position *position) {
    BookKey key = {0};
    int at = 0;
    put_bits(&key, &at, 1, position->side);
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        const Piece piece = position->board[square];
        put_bits(&key, &at, 1, piece != NO_PIECE);
        if (piece != NO_PIECE) {
            put_bits(&key, &at, 1, piece_color(piece));
            put_bits(&key, &at, TYPE_BITS, piece_type(piece));
        }
    }
    for (Color color = BLACK; color <= WHITE; color++) {
        for (PieceType type = PAWN; type <= GOLD; type++, at++)
            for (int i = 0; i < hand_count(position->hands[color], type); i++)
                put_bits(&key, &at, 1, 1);
    }
    key.size = (uint8_t)((at + 7) / 8);
    return key;
}

static unsigned take_bits(const BookKey *key, int *at, int count) {
    unsigned value = 0;
    for (int i = 0; i < count && *at < 8 * MAX_KEY_SIZE; i++, ++*at)
        value |= (key->bytes[*at / 8] >> *at % 8 & 1U) << i;
    return value;
}

bool book_key_unpack(const BookKey *key, Position *position, Error *error) {
    position_clear(position);
    position->move_number = 1;
    int at = 0;
    position->side = (Color)take_bits(key, &at, 1);
    bool ok = true;
    for (Square square = 0; square < SQUARE_COUNT && ok; square++) {
        if (!take_bits(key, &at, 1))
            continue;
        const Color color = (Color)take_bits(key, &at, 1);
        const PieceType type = (PieceType)take_bits(key, &at, TYPE_BITS);
        ok = type >= PAWN && type <= DRAGON;
        position->board[square] = piece_of(color, type);
    }
    for (Color color = BLACK; color <= WHITE; color++) {
        for (PieceType type = PAWN; type <= GOLD; type++)
            for (int copies = 1; ok && take_bits(key, &at, 1); copies++) {
                position->hands[color] += hand_one(type);
                ok = copies <= 2 * type_count_in_set(type);
            }
    }
    return ok ? position_finish(position, error) : FAIL(error, "the position is malformed");
}

int book_key_compare(const BookKey *a, const BookKey *b) {
    return memcmp(a->bytes, b->bytes, MAX_KEY_SIZE);
}

void book_entry_destroy(BookEntry *entry) {
    memory_free(entry->moves);
    *entry = (BookEntry){0};
}

BookMove *book_entry_find(const BookEntry *entry, Move move) {
    for (int i = 0; entry && i < entry->count; i++)
        if (entry->moves[i].move == move)
            return &entry->moves[i];
    return NULL;
}

static bool is_better(const BookMove *a, const BookMove *b) {
    return a->score != b->score ? a->score > b->score : a->count > b->count;
}

const BookMove *book_entry_best(const BookEntry *entry) {
    const BookMove *best = NULL;
    for (int i = 0; i < entry->count; i++)
        if (!entry->moves[i].is_forbidden && (!best || is_better(&entry->moves[i], best)))
            best = &entry->moves[i];
    return best;
}

BookMove *book_entry_merge(BookEntry *entry, BookMove move) {
    BookMove *known = book_entry_find(entry, move.move);
    if (!known) {
        entry->moves = memory_resize(entry->moves, (size_t)entry->count + 1, sizeof move);
        entry->moves[entry->count] = move;
        return &entry->moves[entry->count++];
    }
    known->count = (uint32_t)min_int64((int64_t)known->count + move.count, UINT32_MAX);
    known->is_forbidden |= move.is_forbidden;
    const bool is_deeper =
        move.score != BOOK_NO_SCORE && (known->score == BOOK_NO_SCORE || move.depth > known->depth);
    if (is_deeper) {
        known->score = move.score;
        known->depth = move.depth;
    }
    if (move.reply && (is_deeper || !known->reply))
        known->reply = move.reply;
    return known;
}

Position book_entry_position(const BookEntry *entry) {
    Position position;
    Error unused;
    book_key_unpack(&entry->key, &position, &unused);
    position.move_number = entry->move_number;
    return position;
}

void book_table_destroy(BookTable *table) {
    for (size_t i = 0; i < table->count; i++)
        book_entry_destroy(&table->entries[i]);
    memory_free(table->entries);
    memory_free(table->slots);
    *table = (BookTable){0};
}

// The key's slot, or the empty one that it would take.
static uint32_t *slot_of(const BookTable *table, const BookKey *key) {
    size_t at = (size_t)((Uint128)bytes_checksum(key->bytes, key->size) * table->slot_count >> 32);
    while (table->slots[at] &&
           book_key_compare(&table->entries[table->slots[at] - 1].key, key) != 0)
        at = (at + 1) % table->slot_count;
    return &table->slots[at];
}

BookEntry *book_table_find(const BookTable *table, const Position *position) {
    const BookKey key = book_key_of(position);
    const uint32_t slot = table->count > 0 ? *slot_of(table, &key) : 0;
    return slot ? &table->entries[slot - 1] : NULL;
}

static void make_room(BookTable *table) {
    table->entries =
        memory_grow(table->entries, &table->capacity, table->count + 1, sizeof(BookEntry));
    if (2 * table->count < table->slot_count)
        return;
    memory_free(table->slots);
    table->slot_count = 4 * table->count + 64;
    table->slots = memory_zeroed(table->slot_count, sizeof *table->slots);
    for (size_t i = 0; i < table->count; i++)
        *slot_of(table, &table->entries[i].key) = (uint32_t)i + 1;
}

BookEntry *book_table_add(BookTable *table, const Position *position) {
    make_room(table);
    const BookKey key = book_key_of(position);
    uint32_t *slot = slot_of(table, &key);
    if (!*slot) {
        table->entries[table->count++] =
            (BookEntry){.key = key, .move_number = position->move_number};
        *slot = (uint32_t)table->count;
    }
    BookEntry *entry = &table->entries[*slot - 1];
    entry->move_number = min_int(entry->move_number, position->move_number);
    return entry;
}

void book_table_take_legal(BookTable *table, const Position *position, const BookEntry *entry,
                           BookFaults *faults) {
    BookEntry *known = book_table_add(table, position);
    for (int i = 0; i < entry->count; i++) {
        if (legality_allows(position, entry->moves[i].move))
            book_entry_merge(known, entry->moves[i]);
        else if (faults->count++ == 0)
            error_format(&faults->first, "an illegal move in %s", sfen_of_position(position).text);
    }
}
