#include "book/book.h"

#include "book/sbk.h"
#include "os/file.h"
#include "shogi/legality.h"

// Written by the build from book/tokin.book.
extern const uint8_t default_book[];
extern const size_t default_book_size;

// YaneuraOu's defaults, for which its books are made.
enum { DB_VARIETY = 30, DB_LOWEST_FOR_BLACK = 0, DB_LOWEST_FOR_WHITE = -140 };

// The others are made of games, whose counts keep the weaker moves rare.
enum { COUNTED_VARIETY = 100, LOWEST_IN_EVEN_GAMES = -500, PIECES_OF_A_SET = 40 };

void book_close(Book *book) {
    file_close(book->file);
    book_table_destroy(&book->table);
    db_index_destroy(&book->index);
    apery_close(&book->apery);
    text_destroy(&book->name);
    text_destroy(&book->piped);
    *book = (Book){0};
}

// A pipe cannot be rewound, so this takes no more than matches, which no line of a .db needs.
static bool take_magic(FILE *file, const char *magic) {
    for (; *magic; magic++) {
        const int byte = getc(file);
        if (byte != *magic) {
            ungetc(byte, file);
            return false;
        }
    }
    return true;
}

// Of a book whose magic has been taken.
static BookSource source_of(Book *book, const char *magic) {
    if (path_kind(book->name.data) == PATH_FILE)
        return (BookSource){.file = book->file, .size = file_size(book->file)};
    Text *bytes = &book->piped;
    text_append(bytes, magic);
    char chunk[16384];
    for (size_t size;
         bytes->length <= UINT32_MAX && (size = fread(chunk, 1, sizeof chunk, book->file));)
        text_append_bytes(bytes, chunk, size);
    return (BookSource){.memory = (const uint8_t *)bytes->data, .size = bytes->length};
}

static bool is_apery(Book *book, const char *path) {
    if (!path_has_extension(path, "bin") || path_kind(path) != PATH_FILE)
        return false;
    book->apery.source = source_of(book, "");
    const bool fits = apery_recognises(&book->apery.source);
    rewind(book->file);
    return fits;
}

// Two formats have no magic, and go by their names.
static bool identify(Book *book, const char *path, Error *error) {
    if (!*path || take_magic(book->file, BINARY_BOOK_MAGIC)) {
        book->kind = BOOK_BINARY;
        book->binary.source = *path
                                  ? source_of(book, BINARY_BOOK_MAGIC)
                                  : (BookSource){.memory = default_book, .size = default_book_size};
        return binary_book_open(&book->binary, error);
    }
    if (take_magic(book->file, YBB_MAGIC)) {
        book->kind = BOOK_YBB;
        book->ybb.source = source_of(book, YBB_MAGIC);
        return ybb_open(&book->ybb, error);
    }
    if (is_apery(book, path)) {
        book->kind = BOOK_APERY;
        return apery_open(&book->apery, error);
    }
    book->kind = path_has_extension(path, "sbk") ? BOOK_SBK : BOOK_LOADED_DB;
    return true;
}

static bool open_file(Book *book, const char *path, Error *error) {
    *book = (Book){0};
    text_append(&book->name, *path ? path : "the built-in book");
    if (*path && !(book->file = file_open(path, "rb", error)))
        return false;
    return identify(book, path, error) || FAIL_AT(error, "%s", book->name.data);
}

static bool open_db(Book *book, const char *path, Error *error) {
    if (path_kind(path) == PATH_FILE && file_size(book->file) > BOOK_LOADED_BYTES) {
        rewind(book->file);
        if (!db_index_build(&book->index, book->file, error))
            return FAIL_AT(error, "%s", path);
        rewind(book->file);
    }
    if (book->index.sorted.count + book->index.unsorted.count > 0) {
        book->kind = BOOK_INDEXED_DB;
        return true;
    }
    return db_load(book->file, path, &book->table, &book->faults, error);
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

static bool load_binary(const BinaryBook *binary, BookTable *table, Error *error) {
    BookEntry entry = {0};
    bool ok = true;
    for (uint32_t i = 0; i < binary->count && ok; i++) {
        Position position;
        ok = binary_book_read(binary, i, &entry, error) &&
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

static bool load_sbk(const char *path, BookTable *table, BookFaults *faults, Error *error) {
    Text bytes = {0};
    const bool ok =
        file_read_whole(path, SBK_SIZE_LIMIT, &bytes, error) &&
        (sbk_load((StringView){text_string(&bytes), bytes.length}, table, faults, error) ||
         FAIL_AT(error, "%s", path));
    text_destroy(&bytes);
    return ok;
}

static bool load(const Book *book, BookTable *table, BookFaults *faults, Error *error) {
    const char *name = book->name.data;
    if (book->kind == BOOK_LOADED_DB)
        return db_load(book->file, name, table, faults, error);
    BookFaults own = {0};
    bool ok;
    if (book->kind == BOOK_SBK)
        ok = load_sbk(name, table, &own, error);
    else
        ok = (book->kind == BOOK_BINARY ? load_binary(&book->binary, table, error)
              : book->kind == BOOK_YBB  ? ybb_load(&book->ybb, table, &own, error)
                                        : apery_load(&book->apery, table, &own, error)) ||
             FAIL_AT(error, "%s", name);
    if (own.count > 0 && faults->count == 0)
        error_format(&faults->first, "%s: %s", name, own.first.message);
    faults->count += own.count;
    return ok;
}

bool book_open(Book *book, const char *path, Error *error) {
    bool ok = open_file(book, path, error);
    if (ok && book->kind == BOOK_LOADED_DB)
        ok = open_db(book, path, error);
    else if (ok && book->kind == BOOK_SBK)
        ok = load(book, &book->table, &book->faults, error);
    if (!ok)
        book_close(book);
    return ok;
}

bool book_load(const char *path, BookTable *table, BookFaults *faults, Error *error) {
    Book book;
    const bool ok = open_file(&book, path, error) && load(&book, table, faults, error);
    book_close(&book);
    return ok;
}

static bool probe_exactly(const Book *book, const Position *position, BookEntry *entry,
                          Error *error) {
    entry->count = 0;
    bool ok = true;
    if (book->kind == BOOK_BINARY)
        ok = binary_book_probe(&book->binary, position, entry, error);
    else if (book->kind == BOOK_INDEXED_DB)
        ok = db_index_probe(&book->index, book->file, position, entry, error);
    else if (book->kind == BOOK_YBB)
        ok = ybb_probe(&book->ybb, position, entry, error);
    else if (book->kind == BOOK_APERY)
        ok = apery_probe(&book->apery, position, entry, error);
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

static bool probe_twin(const Book *book, const Position *position, BookEntry *entry, Error *error) {
    const Position twin = position_with_colors_swapped(position);
    const bool ok = probe_exactly(book, &twin, entry, error);
    for (int i = 0; i < entry->count; i++) {
        entry->moves[i].move = move_turned(entry->moves[i].move);
        entry->moves[i].reply = move_turned(entry->moves[i].reply);
    }
    return ok;
}

static bool has_every_piece(const Position *position) {
    int count = 0;
    for (Square square = 0; square < SQUARE_COUNT; square++)
        count += position->board[square] != NO_PIECE;
    for (PieceType type = PAWN; type <= GOLD; type++)
        count +=
            hand_count(position->hands[BLACK], type) + hand_count(position->hands[WHITE], type);
    return count == PIECES_OF_A_SET;
}

static void set_limits(const Book *book, const Position *position, BookEntry *entry) {
    const bool is_db =
        book->kind == BOOK_LOADED_DB || book->kind == BOOK_INDEXED_DB || book->kind == BOOK_YBB;
    bool is_counted = false;
    for (int i = 0; i < entry->count; i++)
        is_counted |= entry->moves[i].count > 1;
    entry->usual_variety = is_counted && !is_db ? COUNTED_VARIETY : DB_VARIETY;
    entry->has_lowest_score = is_db || (book->file && has_every_piece(position));
    entry->lowest_score = (int16_t)(!is_db                    ? LOWEST_IN_EVEN_GAMES
                                    : position->side == BLACK ? DB_LOWEST_FOR_BLACK
                                                              : DB_LOWEST_FOR_WHITE);
}

bool book_probe(const Book *book, const Position *position, BookEntry *entry, Error *error) {
    const bool ok = probe_exactly(book, position, entry, error) &&
                    (entry->count > 0 || probe_twin(book, position, entry, error));
    set_limits(book, position, entry);
    return ok;
}

Move book_choose(const BookEntry *entry, int variety, Random *random) {
    variety = variety == BOOK_USUAL_VARIETY ? entry->usual_variety : variety;
    // Whoever asks for more variety accepts scores that are lower by as much.
    const int lowest = entry->has_lowest_score
                           ? entry->lowest_score - max_int(variety - entry->usual_variety, 0)
                           : BOOK_NO_SCORE;
    BookMove moves[MAX_MOVES];
    BookEntry sound = {.moves = moves};
    for (int i = 0; i < entry->count; i++)
        if (!entry->moves[i].is_forbidden &&
            (entry->moves[i].score >= lowest || entry->moves[i].score == BOOK_NO_SCORE))
            moves[sound.count++] = entry->moves[i];
    const BookMove *best = book_entry_best(&sound);
    if (!best)
        return NO_MOVE;

    Move chosen = best->move;
    uint64_t total = 0;
    for (int i = 0; i < sound.count && variety > 0; i++) {
        if (moves[i].score < best->score - variety)
            continue;
        // Books made by search often count every move as never played.
        const uint32_t weight = best->count == 0 && moves[i].count == 0 ? 1 : moves[i].count;
        total += weight;
        chosen = weight > 0 && random_below(random, total) < weight ? moves[i].move : chosen;
    }
    return chosen;
}
