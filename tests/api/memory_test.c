// Fails each allocation of some work in turn. The call that meets the failure must report it, a
// second try must succeed, and in the end nothing may be left over.
#include "os/file.h"
#include "support/check.h"

#include <errno.h>
#include <iconv.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <tokin.h>
#include <unistd.h>

static atomic_long countdown, held;

static bool fails(void) {
    const bool is_due = atomic_fetch_sub(&countdown, 1) == 1;
    errno = is_due ? ENOMEM : errno;
    return is_due;
}

// The linker sends the library's calls here.
#define WRAP(result, name, parameters)                                                             \
    result __real_##name parameters;                                                               \
    result __wrap_##name parameters;                                                               \
    __attribute__((used)) result __wrap_##name parameters

WRAP(void *, calloc, (size_t count, size_t size)) {
    if (fails())
        return NULL;
    held++;
    return __real_calloc(count, size);
}

WRAP(void *, realloc, (void *block, size_t size)) {
    if (fails())
        return NULL;
    held += block == NULL;
    return __real_realloc(block, size);
}

// The optimiser makes this of realloc(NULL, size).
WRAP(void *, malloc, (size_t size)) {
    return __wrap_realloc(NULL, size);
}

WRAP(void, free, (void *block)) {
    held -= block != NULL;
    __real_free(block);
}

WRAP(void *, mmap64, (void *at, size_t size, int access, int flags, int file, int64_t offset)) {
    if (fails())
        return MAP_FAILED; // NOLINT(performance-no-int-to-ptr)
    held += (long)size;
    return __real_mmap64(at, size, access, flags, file, offset);
}

WRAP(int, munmap, (void *at, size_t size)) {
    held -= (long)size;
    return __real_munmap(at, size);
}

WRAP(iconv_t, iconv_open, (const char *to, const char *from)) {
    if (fails())
        return (iconv_t)-1; // NOLINT(performance-no-int-to-ptr)
    held++;
    return __real_iconv_open(to, from);
}

WRAP(int, iconv_close, (iconv_t converter)) {
    held--;
    return __real_iconv_close(converter);
}

static tokin_error error;
static int failures;

static bool was_short_of_memory(void) {
    CHECK_THAT(error.status == TOKIN_NO_MEMORY && countdown <= 0, "%s", error.message);
    failures++;
    return true;
}

#define TRY(call) CHECK((call) || (was_short_of_memory() && (call)))

static int lowest_free_descriptor(void) {
    const int descriptor = dup(STDERR_FILENO);
    close(descriptor);
    return descriptor;
}

static void fail_each_allocation(void (*work)(void)) {
    const long before = held;
    const int descriptor = lowest_free_descriptor();
    failures = 0;
    for (long turn = 1; countdown <= 0; turn++) {
        countdown = turn;
        work();
        CHECK_THAT(held == before, "%ld left over after failing allocation %ld", held - before,
                   turn);
        CHECK_INT(lowest_free_descriptor(), descriptor);
    }
    countdown = 0;
    CHECK(failures > 3);
}

static void play_and_record(void) {
    static const char *const round[] = {"R-3h", "△７二飛", "3h2h", "-7282HI"};
    tokin_board *board, *copy;
    TRY(board = tokin_board_create("startpos moves 7g7f 3c3d", &error));
    tokin_move move;
    for (int i = 0; i < 40; i++) {
        TRY(move = tokin_move_read(board, round[i % 4], &error));
        TRY(tokin_board_play(board, move, &error));
    }
    TRY(copy = tokin_board_copy(board, &error));
    CHECK_INT(tokin_board_occurrences(copy), 11);
    while (tokin_board_undo(board))
        continue;
    char *text;
    TRY(text = tokin_board_sfens(copy, &error));
    tokin_free(text);

    tokin_record *record;
    TRY(record = tokin_record_create(board, &error));
    size_t count;
    const tokin_move *moves = tokin_board_history(copy, &count);
    for (uint32_t i = 0; i < count; i++)
        TRY(tokin_record_add_move(record, i, moves[i], 1000, &error) == i + 1);
    TRY(tokin_record_add_outcome(record, 3, (tokin_outcome){"resignation", TOKIN_BLACK}, &error));
    TRY(tokin_record_set_header(record, "先手", "A", &error));
    TRY(tokin_record_set_header(record, "先手", "B", &error));
    TRY(tokin_record_add_comment(record, 1, "one", &error));
    TRY(tokin_record_add_comment(record, 1, "two", &error));
    const char *key, *value;
    tokin_node node;
    CHECK(tokin_record_header(record, 0, &key, &value) && strcmp(value, "B") == 0 &&
          !tokin_record_header(record, 1, &key, &value));
    CHECK(tokin_record_node(record, 1, &node) && strcmp(node.comment, "one\ntwo") == 0);
    tokin_record_destroy(record);
    tokin_board_destroy(copy);
    tokin_board_destroy(board);
}

TEST(boards_and_records_stay_whole) {
    fail_each_allocation(play_and_record);
}

static const char *path, *format;

// A reader that has failed stays failed, so a second try needs a new one.
static tokin_record *read_first(void) {
    tokin_reader *reader = tokin_reader_open(path, &error);
    tokin_record *record = reader ? tokin_reader_next(reader, &error) : NULL;
    if (reader && !record)
        CHECK(!tokin_reader_next(reader, &error));
    tokin_reader_destroy(reader);
    return record;
}

static void read_and_write(void) {
    tokin_record *record;
    TRY(record = read_first());
    char *text;
    TRY(text = tokin_record_write(record, format, &error));
    tokin_board *board;
    TRY(board = tokin_record_board(record, tokin_record_end(record), &error));
    if (strcmp(format, "kif") == 0)
        TRY(tokin_record_save(record, "saved.kif", &error));
    tokin_board_destroy(board);
    tokin_free(text);
    tokin_record_destroy(record);
}

TEST(every_format_is_read_and_written) {
    static const char *const samples[][2] = {{"kif", "kif"}, {"ki2u", "ki2"},   {"csa", "csa"},
                                             {"jkf", "jkf"}, {"psn", "psn"},    {"usi", "usi"},
                                             {"bod", "bod"}, {"txt", "western"}};
    CHECK(chdir(check_scratch_path("")) == 0);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        char name[64];
        snprintf(name, sizeof name, "tests/record/samples/game.%s", samples[i][0]);
        path = check_source_path(name);
        format = samples[i][1];
        fail_each_allocation(read_and_write);
    }
    Listing listing;
    CHECK(listing_read(&listing, ".", &(Error){0}) && listing.count == 1);
    listing_destroy(&listing);
}

static void probe_book(void) {
    tokin_book *book;
    tokin_board *board;
    TRY(book = tokin_book_open(path, &error));
    TRY(board = tokin_board_create("startpos moves 7g7f", &error));
    tokin_book_move moves[TOKIN_MAX_MOVES];
    size_t count;
    TRY(tokin_book_probe(book, board, moves, &count, &error));
    CHECK_INT(count, 2);
    tokin_board_destroy(board);
    tokin_book_destroy(book);
}

TEST(books_are_opened_and_probed) {
    path = check_source_path("tests/book/samples/book-1.book");
    fail_each_allocation(probe_book);
    const char db[] = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2\n"
                      "3c3d\n8c8d\n";
    path = check_scratch_path("small.db");
    CHECK(file_write_whole(path, db, strlen(db), &(Error){0}));
    fail_each_allocation(probe_book);
}

// With no limit, the helper thread would search for ever if a failure did not halt it.
static bool until_mate_and_more(void *context, const tokin_line *line) {
    (void)context;
    return line->mate == 0 || line->nodes < 6000;
}

static void search_and_solve(void) {
    tokin_engine *engine;
    tokin_board *board;
    TRY(engine = tokin_engine_create(path, 2, 2, &error));
    TRY(board = tokin_board_create("5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1", &error));
    tokin_line line;
    TRY(tokin_engine_search(engine, board, (tokin_limits){0}, until_mate_and_more, NULL, &line,
                            &error));
    CHECK(line.mate >= 5);
    tokin_mate_verdict verdict;
    TRY(tokin_engine_solve_mate(engine, board, (tokin_limits){0}, &verdict, &line, &error));
    CHECK_INT(line.mate, 5);
    tokin_board_destroy(board);
    tokin_engine_destroy(engine);
}

TEST(an_engine_starts_anew) {
    path = check_source_path("eval/psq.bin");
    fail_each_allocation(search_and_solve);
}
