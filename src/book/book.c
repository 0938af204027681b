#include "book/book.h"

#include "os/file.h"
#include "shogi/legality.h"

// Written by the build from book/tokin.book.
extern const uint8_t default_book[];
extern const size_t default_book_size;

void book_close(Book *book) {
    file_close(book->stored.file);
    book_table_destroy(&book->table);
    text_destroy(&book->name);
    *book = (Book){0};
}

// Opens the file and tells the formats apart. A stream cannot be looked into, and is taken for
// text.
static bool open_stored(Book *book, const char *path, Error *error) {
    *book = (Book){0};
    text_append(&book->name, *path ? path : "the built-in book");
    BinaryBook *stored = &book->stored;
    if (!*path) {
        *stored = (BinaryBook){.memory = default_book, .size = default_book_size};
    } else {
        stored->file = file_open(path, "rb", error);
        if (!stored->file || path_kind(path) != PATH_FILE)
            return stored->file != NULL;
        uint8_t start[8];
        const size_t size = fread(start, 1, sizeof start, stored->file);
        stored->size = file_size(stored->file);
        rewind(stored->file);
        if (!binary_book_has_magic(start, size))
            return true;
    }
    book->kind = BOOK_BINARY;
    return binary_book_open(stored, error) || FAIL_AT(error, "%s", book->name.data);
}

bool book_open(Book *book, const char *path, Error *error) {
    bool ok = open_stored(book, path, error);
    FILE *file = book->stored.file;
    if (ok && book->kind != BOOK_BINARY && book->stored.size > BOOK_LOADED_BYTES) {
        book->kind = db_seems_sorted(file, book->stored.size) ? BOOK_SORTED_DB : BOOK_LOADED;
        rewind(file);
    }
    if (ok && book->kind == BOOK_LOADED)
        ok = db_load(file, path, &book->table, &book->faults, error);
    if (!ok)
        book_close(book);
    return ok;
}

static void keep_legal(BookEntry *entry, const Position *position) {
    const int before = entry->count;
    entry->count = 0;
    for (int i = 0; i < before; i++) {
        BookMove move = entry->moves[i];
        if (!legality_allows(position, move.move))
            continue;
        Position after = *position;
        position_play(&after, move.move);
        move.reply = legality_allows(&after, move.reply) ? move.reply : NO_MOVE;
        entry->moves[entry->count++] = move;
    }
}

static void merge_moves(BookEntry *entry, const BookEntry *source) {
    for (int i = 0; source && i < source->count; i++)
        book_entry_merge(entry, source->moves[i]);
}

static bool load_binary(const BinaryBook *stored, BookTable *table, Error *error) {
    BookEntry entry = {0};
    bool ok = true;
    for (uint32_t i = 0; i < stored->count && ok; i++) {
        Position position;
        ok = binary_book_read(stored, i, &entry, error) &&
             book_key_unpack(&entry.key, &position, error);
        if (ok) {
            position.move_number = entry.move_number;
            keep_legal(&entry, &position);
            merge_moves(book_table_add(table, &position), &entry);
        }
    }
    book_entry_destroy(&entry);
    return ok;
}

bool book_load(const char *path, BookTable *table, BookFaults *faults, Error *error) {
    Book book;
    bool ok = open_stored(&book, path, error);
    if (ok && book.kind == BOOK_BINARY)
        ok = load_binary(&book.stored, table, error) || FAIL_AT(error, "%s", book.name.data);
    else if (ok)
        ok = db_load(book.stored.file, path, table, faults, error);
    book_close(&book);
    return ok;
}

static bool probe_exactly(const Book *book, const Position *position, BookEntry *entry,
                          Error *error) {
    entry->count = 0;
    bool ok = true;
    if (book->kind == BOOK_BINARY)
        ok = binary_book_probe(&book->stored, position, entry, error);
    else if (book->kind == BOOK_SORTED_DB)
        db_probe(book->stored.file, book->stored.size, position, entry);
    else
        merge_moves(entry, book_table_find(&book->table, position));
    entry->count = ok ? entry->count : 0;
    keep_legal(entry, position);
    return ok || FAIL_AT(error, "%s", book->name.data);
}

static Move move_turned(Move move) {
    if (move == NO_MOVE)
        return NO_MOVE;
    const Square to = square_seen_by(WHITE, move_to(move));
    return move_is_drop(move)
               ? move_drop(move_dropped_type(move), to)
               : move_of(square_seen_by(WHITE, move_from(move)), to, move_promotes(move));
}

bool book_probe(const Book *book, const Position *position, BookEntry *entry, Error *error) {
    if (!probe_exactly(book, position, entry, error))
        return false;
    if (entry->count > 0)
        return true;
    const Position twin = position_with_colors_swapped(position);
    const bool ok = probe_exactly(book, &twin, entry, error);
    for (BookMove *move = entry->moves; entry->count > 0 && move < entry->moves + entry->count;
         move++) {
        move->move = move_turned(move->move);
        move->reply = move_turned(move->reply);
    }
    return ok;
}

static bool is_better(const BookMove *a, const BookMove *b) {
    return a->score != b->score ? a->score > b->score : a->count > b->count;
}

Move book_choose(const BookEntry *entry, int variety, Random *random) {
    const BookMove *best = NULL;
    for (int i = 0; i < entry->count; i++)
        if (!entry->moves[i].is_forbidden && (!best || is_better(&entry->moves[i], best)))
            best = &entry->moves[i];
    if (!best)
        return NO_MOVE;

    Move chosen = best->move;
    uint64_t total = 0;
    for (int i = 0; i < entry->count && variety > 0; i++) {
        const BookMove *move = &entry->moves[i];
        if (move->is_forbidden || move->score < best->score - variety || move->count == 0)
            continue;
        total += move->count;
        chosen = random_below(random, total) < move->count ? move->move : chosen;
    }
    return chosen;
}
