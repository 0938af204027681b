// Books in every format, and the learning file.
#include "book/book.h"
#include "book/learning.h"
#include "book/sbk.h"
#include "fuzz/target.h"
#include "os/bytes.h"
#include "os/file.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <inttypes.h>

static const char db_sample[] =
    "#YANEURAOU-DB2016 1.00\n"
    "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2\n"
    "3c3d 2g2f -12 20 7 // usual\n8c8d none none none\n" DB_FORBIDDEN " 1c1d none 0 0 1\n"
    "sfen " START_SFEN "\n7g7f 3c3d 50 32 2#main\n2g2f\nresign\n"
    "sfen ln1gk3l/1r4gs1/p1pppp1pp/9/9/9/P1PPPPP1P/1SG4+r1/LN2KGSNL b B2Pbsn2p 21\nB*5e 2h3i 1 2 "
    "3\n";

static void require_legal(const BookEntry *entry, const Position *position) {
    for (int i = 0; i < entry->count; i++)
        REQUIRE(legality_allows(position, entry->moves[i].move));
}

static void require_sound_table(const BookTable *table) {
    for (size_t i = 0; i < table->count; i++) {
        const Position position = book_entry_position(&table->entries[i]);
        require_sound(&position);
        require_legal(&table->entries[i], &position);
        REQUIRE(book_table_find(table, &position) == &table->entries[i]);
    }
}

static void follow(const Book *book) {
    Position position = handicap_position(HANDICAP_NONE);
    BookEntry entry = {0};
    Error error;
    for (int ply = 0; ply < 4 && book_probe(book, &position, &entry, &error); ply++) {
        require_legal(&entry, &position);
        const Move move = book_choose(&entry, BOOK_USUAL_VARIETY, &(Random){1});
        if (!move)
            break;
        position_play(&position, move);
    }
    book_entry_destroy(&entry);
}

static void read_book(const char *name, const Text *input) {
    const char *path = scratch_write(name, input);
    Book book;
    Error error;
    if (book_open(&book, path, &error)) {
        follow(&book);
        // A small text book is loaded, but must also bear being searched as a large one is.
        if (book.kind == BOOK_LOADED_DB) {
            rewind(book.file);
            REQUIRE(db_index_build(&book.index, book.file, &error));
            book.kind = BOOK_INDEXED_DB;
            follow(&book);
        }
        book_close(&book);
    }
    BookTable table = {0};
    if (book_load(path, &table, &(BookFaults){0}, &error)) {
        require_sound_table(&table);
        BookTable again = {0};
        REQUIRE(binary_book_save(&table, "saved", &error) &&
                book_load("saved", &again, &(BookFaults){0}, &error));
        book_table_destroy(&again);
    }
    book_table_destroy(&table);
}

static void run_book(Text *input) {
    read_book("book", input);
}

static void seed_db(Seeds *seeds) {
    seeds_add_string(seeds, db_sample);
}

TARGET(book_db, seed_db, run_book, 1000)

static void seed_binary(Seeds *seeds) {
    seeds_add_sample(seeds, "tests/book/samples/book-1.book");
    Text text = {0};
    text_append(&text, db_sample);
    BookTable table = {0};
    Error error;
    REQUIRE(book_load(scratch_write("book", &text), &table, &(BookFaults){0}, &error) &&
            binary_book_save(&table, "saved", &error) &&
            file_read_whole("saved", SIZE_MAX, &text, &error));
    seeds_add(seeds, text.data, text.length);
    book_table_destroy(&table);
    text_destroy(&text);
}

// Repairs the file's size at the end of the index, and each record's checksum.
static void run_binary(Text *input) {
    enum { COUNT_AT = 12, INDEX_AT = 16 };
    uint8_t *bytes = (uint8_t *)input->data;
    const size_t last_at =
        INDEX_AT + 4 * (input->length > INDEX_AT ? bytes_get(bytes + COUNT_AT, 4) : 0);
    if (last_at + 4 <= input->length) {
        bytes_put(bytes + last_at, 4, input->length);
        for (size_t at = INDEX_AT; at < last_at; at += 4) {
            const size_t start = bytes_get(bytes + at, 4);
            input_repair(input, start, start + 4, bytes_get(bytes + at + 4, 4));
        }
    }
    run_book(input);
}

TARGET(book_binary, seed_binary, run_binary, 2000)

static bool write_sbk(const BookTable *table, FILE *file, Error *error) {
    (void)error;
    sbk_write(table, file);
    return true;
}

static void seed_converted(Seeds *seeds, bool (*write)(const BookTable *, FILE *, Error *)) {
    Text text = {0};
    text_append(&text, db_sample);
    BookTable table = {0};
    Draft draft;
    Error error;
    REQUIRE(book_load(scratch_write("book", &text), &table, &(BookFaults){0}, &error) &&
            draft_open(&draft, "saved", &error) && write(&table, draft.stream, &error) &&
            draft_commit(&draft, &error) && file_read_whole("saved", SIZE_MAX, &text, &error));
    seeds_add(seeds, text.data, text.length);
    book_table_destroy(&table);
    text_destroy(&text);
}

static void seed_ybb(Seeds *seeds) {
    seed_converted(seeds, ybb_write);
}

TARGET(book_ybb, seed_ybb, run_book, 1000)

static void seed_sbk(Seeds *seeds) {
    seed_converted(seeds, write_sbk);
}

static void run_sbk(Text *input) {
    read_book("book.sbk", input);
}

TARGET(book_sbk, seed_sbk, run_sbk, 1000)

static void seed_apery(Seeds *seeds) {
    seed_converted(seeds, apery_write);
}

static void run_apery(Text *input) {
    read_book("book.bin", input);
}

TARGET(book_apery, seed_apery, run_apery, 500)

static void seed_learning(Seeds *seeds) {
    seeds_add_sample(seeds, "tests/book/samples/learning-1.txt");
}

static void read_learning(const Text *content) {
    enum { WEIGHTS_OF_THE_SAMPLE = 5 };
    LearningFile learning;
    Error error;
    if (!learning_open(&learning, scratch_write("learning", content), WEIGHTS_OF_THE_SAMPLE,
                       &error))
        return;
    require_sound_table(&learning.results);
    require_sound_table(&learning.regrets);
    // However the file ends, what is added to it must be read back.
    const Position start = handicap_position(HANDICAP_NONE);
    const Move move = sfen_parse_move(view_of("1g1f"));
    learning_add(&learning, LEARNING_REGRET, &start, (BookMove){.move = move});
    REQUIRE(learning_sync(&learning, &error) &&
            book_entry_find(book_table_find(&learning.regrets, &start), move));
    learning_close(&learning);
}

static void run_learning(Text *input) {
    read_learning(input);
    Text repaired = {0};
    text_append(&repaired, "");
    char *cursor = input->data;
    for (const char *line; (line = input_next_line(&cursor));) {
        const StringView tag = word_next(&line);
        word_next(&line);
        const StringView body = word_rest(line);
        text_format(&repaired, "%.*s %" PRIu32 " %s\n", VIEW_ARGS(tag),
                    bytes_checksum((const uint8_t *)body.start, body.length), body.start);
    }
    read_learning(&repaired);
    text_destroy(&repaired);
}

TARGET(learning, seed_learning, run_learning, 1000)
