#include "book/book.h"

#include "os/file.h"
#include "shogi/legality.h"

// Written by the build from book/tokin.book.
extern const uint8_t default_book[];
extern const size_t default_book_size;

// YaneuraOu's defaults, for which .db books are made.
enum { DB_VARIETY = 30, DB_LOWEST_FOR_BLACK = 0, DB_LOWEST_FOR_WHITE = -140 };

// Ours are made of games, whose counts keep the weaker moves rare.
enum { COUNTED_VARIETY = 100, LOWEST_IN_EVEN_GAMES = -500, PIECES_OF_A_SET = 40 };

void book_close(Book *book) {
    file_close(book->file);
    book_table_destroy(&book->table);
    db_index_destroy(&book->index);
    text_destroy(&book->name);
    text_destroy(&book->piped);
    *book = (Book){0};
}

// A pipe cannot be rewound, so this takes no more than matches, which no line of a .db needs.
static bool take_magic(FILE *file) {
    for (const char *at = BINARY_BOOK_MAGIC; *at; at++) {
        const int byte = getc(file);
        if (byte != *at) {
            ungetc(byte, file);
            return false;
        }
    }
    return true;
}

static BinaryBook read_pipe(FILE *file, Text *bytes) {
    text_append(bytes, BINARY_BOOK_MAGIC);
    char chunk[16384];
    for (size_t size; bytes->length <= UINT32_MAX && (size = fread(chunk, 1, sizeof chunk, file));)
        text_append_bytes(bytes, chunk, size);
    return (BinaryBook){.memory = (const uint8_t *)bytes->data, .size = bytes->length};
}

// Opens the file and tells the formats apart.
static bool open_file(Book *book, const char *path, Error *error) {
    *book = (Book){0};
    text_append(&book->name, *path ? path : "the built-in book");
    book->binary = (BinaryBook){.memory = default_book, .size = default_book_size};
    if (*path) {
        book->file = file_open(path, "rb", error);
        if (!book->file || !take_magic(book->file))
            return book->file != NULL;
        book->binary = path_kind(path) == PATH_FILE
                           ? (BinaryBook){.file = book->file, .size = file_size(book->file)}
                           : read_pipe(book->file, &book->piped);
    }
    book->kind = BOOK_BINARY;
    return binary_book_open(&book->binary, error) || FAIL_AT(error, "%s", book->name.data);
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

bool book_open(Book *book, const char *path, Error *error) {
    const bool ok =
        open_file(book, path, error) && (book->kind == BOOK_BINARY || open_db(book, path, error));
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

bool book_load(const char *path, BookTable *table, BookFaults *faults, Error *error) {
    Book book;
    bool ok = open_file(&book, path, error);
    if (ok && book.kind == BOOK_BINARY)
        ok = load_binary(&book.binary, table, error) || FAIL_AT(error, "%s", book.name.data);
    else if (ok)
        ok = db_load(book.file, path, table, faults, error);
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
    const bool is_db = book->kind != BOOK_BINARY;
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
