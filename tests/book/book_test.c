#include "book/book.h"
#include "book/learning.h"
#include "os/file.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "shogi/packed.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <stdlib.h>
#include <string.h>

static BookTable table;
static Book book;
static BookEntry entry;
static Error error;

static void check_key(const Position *position) {
    const BookKey key = book_key_of(position);
    Position unpacked;
    CHECK(book_key_unpack(&key, &unpacked, &error) && position_equals(position, &unpacked));
}

TEST(keys_hold_any_position_and_any_bytes_are_safe) {
    visit_random_positions(1, 10, check_key);
    const Position crowded =
        position_from("+p+p+p+p+p+p+p+p+p/+p+p+p+p+p+p+p+p+p/ggggkssss/llllnnnn1/rrbb1RRBB/"
                      "1LLLLNNNN/GGGGKSSSS/+P+P+P+P+P+P+P+P+P/+P+P+P+P+P+P+P+P+P b - 1");
    check_key(&crowded);
    Random random = {2};
    int refused = 0;
    for (int i = 0; i < 2000; i++) {
        BookKey key = book_key_of(&crowded);
        memset(key.bytes + random_below(&random, 50), (int)random_below(&random, 256), 13);
        Position position;
        refused += !book_key_unpack(&key, &position, &error);
    }
    CHECK(refused > 1000);
}

static void check_packing(const Position *position) {
    uint8_t bytes[PACKED_POSITION_SIZE];
    Position unpacked;
    CHECK(packed_position_write(position, bytes));
    CHECK(packed_position_read(bytes, &unpacked, &error) && position_equals(position, &unpacked));
    Random random = {position_key(position)};
    const Move move = random_legal_move(position, &random);
    CHECK_INT(packed_move_read(packed_move_of(move)), move);
}

TEST(packed_positions_hold_up_to_one_set_of_pieces) {
    visit_random_positions(3, 10, check_packing);
    for (Handicap handicap = HANDICAP_NONE; handicap < HANDICAP_COUNT; handicap++) {
        const Position start = handicap_position(handicap);
        check_packing(&start);
    }
    const Position kingless = position_from("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
    CHECK(!packed_position_write(&kingless, (uint8_t[PACKED_POSITION_SIZE]){0}));
    const Position rich = position_from("4k4/9/9/9/9/9/9/9/4K4 b 3R 1");
    CHECK(!packed_position_write(&rich, (uint8_t[PACKED_POSITION_SIZE]){0}));
}

TEST(packing_keeps_a_gap_of_any_length) {
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        Position position = position_from("k8/9/9/9/9/9/9/9/K8 w r2b4g4s4n4l18p 1");
        if (position.board[square] != NO_PIECE)
            continue;
        position.board[square] = piece_of(BLACK, DRAGON);
        CHECK(position_finish(&position, &error));
        check_packing(&position);
    }
}

TEST(packed_noise_is_refused_or_packs_again) {
    Random random = {5};
    int refused = 0;
    for (int trial = 0; trial < 5000; trial++) {
        uint8_t bytes[PACKED_POSITION_SIZE];
        const Position start = position_from("startpos");
        CHECK(packed_position_write(&start, bytes));
        const size_t first = 2 + random_below(&random, PACKED_POSITION_SIZE - 2);
        memset(bytes + first, (int)random_below(&random, 256), PACKED_POSITION_SIZE - first);
        Position position;
        if (!packed_position_read(bytes, &position, &error))
            refused++;
        else if (packed_position_write(&position, bytes))
            check_packing(&position);
    }
    CHECK(refused > 2500);
}

static void add_position(const Position *position) {
    Random random = {position_key(position)};
    const Move move = random_legal_move(position, &random);
    if (move && !book_table_find(&table, position))
        book_entry_merge(book_table_add(&table, position),
                         (BookMove){.move = move,
                                    .score = (int16_t)random_below(&random, 900),
                                    .depth = 9,
                                    .count = 3});
}

static void check_every_position_is_found(size_t step) {
    for (size_t i = 0; i < table.count; i += step) {
        Position position = book_entry_position(&table.entries[i]);
        position.move_number += 2;
        CHECK_THAT(book_probe(&book, &position, &entry, &error), "%s", error.message);
        CHECK_INT(entry.count, 1);
        CHECK_INT(entry.moves[0].move, table.entries[i].moves[0].move);
        CHECK_INT(entry.moves[0].count, 3);
        CHECK_INT(entry.moves[0].score, table.entries[i].moves[0].score);
    }
    const Position absent = position_from("4k4/9/9/9/9/9/9/9/4K4 b P 1");
    CHECK(book_probe(&book, &absent, &entry, &error) && entry.count == 0);
}

TEST(a_saved_book_finds_each_position_and_notices_any_damage) {
    book_table_destroy(&table);
    visit_random_positions(3, 2, add_position);
    const char *path = check_scratch_path("saved.book");
    CHECK(binary_book_save(&table, path, &error) && book_open(&book, path, &error));
    check_every_position_is_found(1);
    book_close(&book);

    Text bytes = {0};
    CHECK(file_read_whole(path, 1 << 20, &bytes, &error));
    Random random = {4};
    for (int i = 0; i < 60; i++) {
        const size_t at = i < 16 ? (size_t)i : random_below(&random, bytes.length);
        bytes.data[at] ^= 4;
        CHECK(file_write_whole(path, bytes.data, bytes.length, &error));
        bytes.data[at] ^= 4;
        BookTable loaded = {0};
        CHECK_THAT(!book_load(path, &loaded, &(BookFaults){0}, &error), "byte %zu", at);
        CHECK_CONTAINS(error.message, path);
        book_table_destroy(&loaded);
    }
    CHECK(file_write_whole(path, bytes.data, bytes.length - 1, &error) &&
          !book_open(&book, path, &error));
    CHECK_CONTAINS(error.message, "truncated");
    text_destroy(&bytes);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(((const Text *)a)->data, ((const Text *)b)->data);
}

typedef enum { SORTED, ONE_APPENDED, ONE_ON_TOP, TWO_HALVES, REVERSED, ORDER_COUNT } Order;

static size_t block_at(Order order, size_t i, size_t count) {
    const size_t odd = count / 3;
    switch (order) {
    case ONE_APPENDED:
        return i == count - 1 ? odd : i + (i >= odd);
    case ONE_ON_TOP:
        return i == 0 ? odd : i - (i <= odd);
    case TWO_HALVES:
        return 2 * i < count ? 2 * i : 2 * (i - (count + 1) / 2) + 1;
    case REVERSED:
        return count - 1 - i;
    default:
        return i;
    }
}

static void open_large_db(Order order, const char *line_end, const char *tail) {
    Text *blocks = calloc(table.count, sizeof *blocks);
    CHECK(blocks);
    for (size_t i = 0; i < table.count; i++) {
        const Position position = book_entry_position(&table.entries[i]);
        const BookMove *move = table.entries[i].moves;
        text_format(&blocks[i], "sfen %s%s# sfen %*s%s%s none %d 9 3%s",
                    sfen_of_position(&position).text, line_end,
                    (int)(BOOK_LOADED_BYTES / table.count), "", line_end,
                    sfen_of_move(move->move).text, move->score, line_end);
    }
    qsort(blocks, table.count, sizeof *blocks, compare_strings);
    Text text = {0};
    text_append(&text, "\xef\xbb\xbf");
    for (size_t i = 0; i < table.count; i++)
        text_append(&text, blocks[block_at(order, i, table.count)].data);
    text_append(&text, tail);
    const char *path = check_scratch_path("large.db");
    CHECK(file_write_whole(path, text.data, text.length, &error) && book_open(&book, path, &error));
    CHECK(book.kind == BOOK_INDEXED_DB);
    for (size_t i = 0; i < table.count; i++)
        text_destroy(&blocks[i]);
    text_destroy(&text);
    free(blocks);
}

TEST(a_large_text_book_gives_every_position_in_any_order) {
    book_table_destroy(&table);
    visit_random_positions(5, 3, add_position);
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (Order order = SORTED; order < ORDER_COUNT; order++) {
        open_large_db(order, line_ends[order % 3], "");
        if (order <= ONE_APPENDED)
            CHECK_INT(book.index.unsorted.count, order == ONE_APPENDED);
        check_every_position_is_found(1);
        book_close(&book);
    }
}

static const char *write_scratch(const char *name, const char *text) {
    const char *path = check_scratch_path(name);
    CHECK(file_write_whole(path, text, strlen(text), &error));
    return path;
}

static void probe(const char *text) {
    const Position position = position_from(text);
    CHECK_THAT(book_probe(&book, &position, &entry, &error), "%s", error.message);
}

TEST(a_large_text_book_is_read_like_a_small_one) {
    book_table_destroy(&table);
    visit_random_positions(5, 1, add_position);
    open_large_db(SORTED, "\n",
                  "sfen 4k4/9/9/9/9/9/9/9/4K4 b PG 7\n5i5h none 0 0 2\n"
                  "sfen 4k4/9/9/9/9/9/9/9/4K4 w GP 7\n5a5b none 0 0 1\n"
                  " sfen\t4k4/45/9/9/9/9/9/9/4K4\tb\tGP\n5i5h none 0 0 5\n"
                  "position sfen 4k4/9/9/9/9/9/9/9/4K4 b G 1\n5i4h\n"
                  "sfen 4k4/9/9/9/9/9/9/9/4K4 b GP 9\n#forbidden G*5b");
    probe("4k4/9/9/9/9/9/9/9/4K4 b GP 1");
    CHECK(entry.count == 2 && entry.moves[0].count == 7 && entry.moves[1].is_forbidden);
    book_close(&book);
}

static void open_db_of(const char *sfen, const char *moves) {
    Text text = {0};
    text_format(&text, "sfen %s\n%s\n", sfen, moves);
    book_close(&book);
    CHECK(book_open(&book, write_scratch("small.db", text.data), &error));
    CHECK_INT(book.faults.count, 0);
    text_destroy(&text);
    probe(sfen);
}

TEST(columns_may_be_empty_missing_or_lined_up) {
    enum { NONE = BOOK_NO_SCORE };
    static const struct {
        const char *line;
        int has_reply, score, depth, count;
    } cases[] = {
        {"1g1f none   300", 0, NONE, 0, 300},     {"1g1f 3c3d   300 // usual", 1, NONE, 0, 300},
        {"1g1f none -50  300", 0, -50, 0, 300},   {"1g1f none  20 300", 0, NONE, 20, 300},
        {"1g1f none  20 ", 0, NONE, 20, 1},       {"1g1f none 50 20 ", 0, 50, 20, 1},
        {"1g1f none   ", 0, NONE, 0, 1},          {"1g1f  50 20 300", 0, 50, 20, 300},
        {"1g1f    300", 0, NONE, 0, 300},         {"1g1f 50 20 300", 0, 50, 20, 300},
        {"1g1f\tnone\t\t\t300", 0, NONE, 0, 300}, {"  1g1f  3c3d   50  20  300  ", 1, 50, 20, 300},
        {"1g1f 3c3d    50  20", 1, 50, 20, 1},    {"1g1f 3c3d  -50 20", 1, -50, 20, 1},
        {"1g1f  3c3d 50", 1, 50, 0, 1},           {"1g1f None NONE none 300#", 0, NONE, 0, 300}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_db_of(START_SFEN, cases[i].line);
        const BookMove *move = entry.moves;
        CHECK_THAT(entry.count == 1 && !move->reply == !cases[i].has_reply &&
                       move->score == cases[i].score && move->depth == cases[i].depth &&
                       move->count == (uint32_t)cases[i].count,
                   "%s", cases[i].line);
    }
    book_close(&book);
}

// The files of the pawns that are ever pushed, as in "127".
static void check_choices(int variety, const char *expected) {
    bool is_chosen[FILE_COUNT] = {0};
    Random random = {8};
    for (int i = 0; i < 200; i++) {
        const Move move = book_choose(&entry, variety, &random);
        is_chosen[square_file(move_to(move))] |= move != NO_MOVE;
    }
    char files[FILE_COUNT + 1] = "";
    for (int file = 0; file < FILE_COUNT; file++)
        files[strlen(files)] = is_chosen[file] ? (char)('1' + file) : '\0';
    CHECK_STRING(files, expected);
}

TEST(a_db_is_played_within_the_limits_of_yaneuraou) {
    open_db_of(START_SFEN, "1g1f none 99\n2g2f none 69\n3g3f none 68\n4g4f none 0");
    check_choices(BOOK_USUAL_VARIETY, "12");
    check_choices(100, "1234");
    open_db_of(START_SFEN, "1g1f none 9 9 0\n2g2f none 0 9 0\n3g3f none -1 9 0");
    check_choices(BOOK_USUAL_VARIETY, "12");
    open_db_of(START_SFEN, "1g1f none -1500");
    check_choices(BOOK_USUAL_VARIETY, "");
    check_choices(0, "");
    check_choices(2000, "1");
    open_db_of(START_SFEN, "1g1f none -1500\n2g2f none   300");
    check_choices(BOOK_USUAL_VARIETY, "2");
    open_db_of("lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2",
               "1c1d none -140\n2c2d none -141");
    check_choices(BOOK_USUAL_VARIETY, "1");
    book_close(&book);
}

TEST(a_db_is_not_played_loosely_once_it_is_converted) {
    static const char *const cases[][2] = {{"1g1f none 99\n2g2f none 0", "1"},
                                           {"1g1f none -1500", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_db_of(START_SFEN, cases[i][0]);
        const char *path = check_scratch_path("converted.book");
        CHECK(binary_book_save(&book.table, path, &error));
        book_close(&book);
        CHECK(book_open(&book, path, &error));
        probe("startpos");
        check_choices(BOOK_USUAL_VARIETY, cases[i][1]);
    }
    book_close(&book);
}

TEST(a_text_book_reads_as_people_write_it) {
    const char *path =
        write_scratch("mine.db", "My book\n\n// note\nsfen " START_SFEN " # start\n"
                                 "7g7f 3c3d 40 24 100//best\n2g2f none none none\n5g5f\n"
                                 "7g7e none 0 0 1\n#forbidden 8g8f\nsfen 9/9\n1g1f\n"
                                 "sfen 4k4/9/9/9/9/9/9/9/4K4 b PG 7\nG*5c none 5 1 1\n");
    CHECK(book_open(&book, path, &error));
    CHECK_INT(book.faults.count, 2);
    CHECK_CONTAINS(book.faults.first.message, "mine.db:8: ");
    probe("startpos");
    CHECK(entry.count == 4 && entry.moves[0].count == 100 && entry.moves[0].depth == 24);
    CHECK(entry.moves[1].score == BOOK_NO_SCORE && entry.moves[2].count == 1 &&
          entry.moves[3].is_forbidden);
    probe("4k4/9/9/9/9/9/9/9/4K4 w gp 1");
    CHECK_STRING(sfen_of_move(entry.moves[0].move).text, "G*5g");
    book_close(&book);
    CHECK(!book_open(&book, write_scratch("other", "hello\n"), &error));
    CHECK_CONTAINS(error.message, "neither a Tokin book");
}

TEST(the_choice_follows_counts_within_the_variety) {
    BookMove moves[] = {{.move = 1, .score = 0, .count = 300},
                        {.move = 2, .score = 30, .count = 100},
                        {.move = 3, .score = -31, .count = 900},
                        {.move = 4, .score = 90, .count = 900, .is_forbidden = true},
                        {.move = 5, .score = 20}};
    const BookEntry choices = {.moves = moves, .count = COUNT_OF(moves)};
    Random random = {6};
    int times[6] = {0};
    for (int i = 0; i < 4000; i++)
        times[book_choose(&choices, 60, &random)]++;
    CHECK(times[1] + times[2] == 4000 && abs(times[1] - 3000) < 100);
    CHECK_INT(book_choose(&choices, 0, &random), 2);
}

TEST(the_shipped_book_is_large_varied_and_deep) {
    book_table_destroy(&table);
    CHECK(book_load("", &table, &(BookFaults){0}, &error) && book_open(&book, "", &error));
    CHECK(table.count >= 10000 && book.binary.source.size < 1000000);
    book_table_destroy(&table);
    Random random = {7};
    const Handicap starts[] = {HANDICAP_LANCE,      HANDICAP_BISHOP,     HANDICAP_ROOK,
                               HANDICAP_ROOK_LANCE, HANDICAP_TWO_PIECES, HANDICAP_FOUR_PIECES,
                               HANDICAP_SIX_PIECES};
    int ranging = 0;
    for (size_t game = 0; game < 500 + 20 * COUNT_OF(starts); game++) {
        Position position =
            handicap_position(game < 500 ? HANDICAP_NONE : starts[game % COUNT_OF(starts)]);
        bool ranges = false;
        for (int ply = 0; ply < 12; ply++) {
            CHECK(book_probe(&book, &position, &entry, &error));
            const Move move = book_choose(&entry, BOOK_USUAL_VARIETY, &random);
            CHECK_THAT(move, "out of book at %s", sfen_of_position(&position).text);
            const Square to = square_seen_by(position.side, move_to(move));
            ranges |= piece_type(position_moved_piece(&position, move)) == ROOK &&
                      square_rank(to) == 7 && square_file(to) >= 4;
            position_play(&position, move);
        }
        if (game < 500) {
            book_table_add(&table, &position);
            ranging += ranges;
        }
    }
    CHECK_THAT(table.count > 100 && ranging > 50 && ranging < 400, "%zu, %d", table.count, ranging);
    book_close(&book);
}

TEST(the_kept_samples_of_format_1_still_open) {
    CHECK(book_open(&book, check_source_path("tests/book/samples/book-1.book"), &error));
    probe("startpos moves 7g7f");
    CHECK(entry.count == 2 && entry.moves[0].score == -35 && entry.moves[0].depth == 20 &&
          entry.moves[0].count == 7 && entry.moves[1].is_forbidden);
    CHECK_STRING(sfen_of_move(entry.moves[0].move).text, "3c3d");
    CHECK_STRING(sfen_of_move(entry.moves[0].reply).text, "2g2f");
    book_close(&book);

    Text sample = {0};
    CHECK(file_read_whole(check_source_path("tests/book/samples/learning-1.txt"), 9999, &sample,
                          &error));
    LearningFile learning;
    CHECK(learning_open(&learning, write_scratch("learning", sample.data), 5, &error));
    const Position start = position_from("startpos");
    CHECK_INT(book_table_find(&learning.results, &start)->moves[0].depth, 22);
    const BookEntry *regrets = book_table_find(&learning.regrets, &start);
    CHECK(regrets->count == 2 && regrets->moves[0].score == -400 && regrets->moves[1].is_forbidden);
    learning_close(&learning);
    text_destroy(&sample);
}

static void teach(LearningFile *learning, const char *text, int depth) {
    const Position position = position_from(text);
    const BookMove move = {.move = random_legal_move(&position, &(Random){1}),
                           .depth = (uint8_t)depth};
    learning_add(learning, LEARNING_RESULT, &position, move);
    CHECK_THAT(learning_sync(learning, &error), "%s", error.message);
}

TEST(a_learning_file_cut_at_any_byte_keeps_its_whole_lines_and_goes_on) {
    const char *path = check_scratch_path("cut");
    LearningFile learning;
    CHECK(learning_open(&learning, path, 5, &error));
    teach(&learning, "startpos", 14);
    const uint64_t first_end = learning.bytes_read - 1;
    teach(&learning, "startpos moves 7g7f", 14);
    learning_close(&learning);
    Text whole = {0};
    CHECK(file_read_whole(path, 9999, &whole, &error));
    for (size_t size = 0; size <= whole.length; size++) {
        CHECK(file_write_whole(path, whole.data, size, &error) &&
              learning_open(&learning, path, 5, &error));
        teach(&learning, "startpos moves 2g2f", 14);
        learning_close(&learning);
        CHECK(learning_open(&learning, path, 5, &error));
        CHECK_INT(learning.results.count, 1 + (size >= first_end) + (size >= whole.length - 1));
        learning_close(&learning);
    }
    text_destroy(&whole);
}

TEST(learning_goes_on_in_a_file_that_was_removed_meanwhile) {
    const char *path = check_scratch_path("removed");
    LearningFile learning;
    CHECK(learning_open(&learning, path, 5, &error));
    teach(&learning, "startpos", 14);
    teach(&learning, "startpos moves 7g7f", 14);
    CHECK(file_remove(path));
    teach(&learning, "startpos moves 2g2f", 14);
    CHECK_INT(learning.results.count, 3);
    learning_close(&learning);
}

TEST(two_users_of_a_learning_file_learn_from_each_other) {
    const char *path = check_scratch_path("common");
    LearningFile first, second;
    CHECK(learning_open(&first, path, 5, &error) && learning_open(&second, path, 5, &error));
    teach(&first, "startpos", 20);
    teach(&second, "startpos", 14);
    teach(&second, "startpos moves 7g7f", 14);
    CHECK(learning_sync(&first, &error) && first.results.count == 2);
    CHECK_INT(second.results.entries[0].moves[0].depth, 20);
    learning_close(&first);
    learning_close(&second);

    CHECK(learning_open(&first, path, 6, &error) && first.results.count == 0);
    learning_close(&first);
    CHECK(!learning_open(&first, write_scratch("letter", "Dear Sir\n"), 5, &error));
    CHECK_CONTAINS(error.message, "not a Tokin learning file");
    CHECK(!learning_open(&first, write_scratch("notes", "to do\ntokin bench\n"), 5, &error));
    CHECK(!learning_open(&first, write_scratch("low", "\n\n\n\n\n\n\n\n\n\n\nDear Sir\n"), 5,
                         &error));
    CHECK(!learning_open(&first, write_scratch("later", "tokin-lesson-2 1\n"), 5, &error));
    CHECK_CONTAINS(error.message, "tokin-lesson-2");
}
