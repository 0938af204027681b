// Published counts and lists. These tests are extra: they skip without the data.
#include "os/line_reader.h"
#include "shogi/checks.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <stdlib.h>
#include <string.h>

// Calls `visit` with each row's position and the columns after it.
static void visit_rows(const char *name, int sfen_column,
                       void (*visit)(Position *position, const char *rest)) {
    LineReader reader = {.file = check_open_shared(name)};
    while (line_reader_next(&reader) == LINE_READ) {
        const char *cursor = reader.line.data;
        for (int i = 0; i < sfen_column; i++)
            cursor += strcspn(cursor, "\t") + 1;
        Position position;
        Error error;
        CHECK_THAT(sfen_read(&cursor, &position, &error), "%s:%zu: %s", name, reader.number,
                   error.message);
        visit(&position, cursor);
    }
    CHECK(reader.number > 10);
    line_reader_destroy(&reader);
}

static int64_t next_number(const char **cursor) {
    int64_t number = 0;
    CHECK(view_to_int64(word_next(cursor), &number));
    return number;
}

static void compare_perft(Position *position, const char *rest) {
#ifdef NDEBUG
    const int64_t largest = 1000000000;
#else
    const int64_t largest = 5000000;
#endif
    const int depth = (int)next_number(&rest);
    const int64_t expected = next_number(&rest);
    if (expected <= largest)
        CHECK_THAT(perft_count(position, depth) == (uint64_t)expected, "%s at depth %d",
                   sfen_of_position(position).text, depth);
}

TEST(published_perft_counts) {
    visit_rows("perft/perft.tsv", 0, compare_perft);
    visit_rows("perft/perft-shogiops.tsv", 0, compare_perft);
}

// The published lists leave out the same non-promotions as our search, which the perft counts
// have. They also hold a few pawn drops that mate, which tsshogi too calls illegal.
static void compare_list(const Position *position, Move *moves, int total, const char *rest) {
    int count = 0;
    for (int i = 0; i < total; i++)
        if (!movegen_is_skipped(position, moves[i]))
            moves[count++] = moves[i];
    int64_t listed = next_number(&rest);
    for (StringView word; (word = word_next(&rest)).length > 0;) {
        int i = 0;
        while (i < count && moves[i] != sfen_parse_move(word))
            i++;
        if (i < count)
            continue;
        listed--;
        CHECK_THAT(legality_foul(position, sfen_parse_move(word)) == FOUL_PAWN_DROP_MATE,
                   "%s lacks %.*s", sfen_of_position(position).text, VIEW_ARGS(word));
    }
    CHECK_THAT(listed == count, "%s has %d", sfen_of_position(position).text, count);
}

static void compare_moves(Position *position, const char *rest) {
    Move moves[MAX_MOVES];
    compare_list(position, moves, movegen_legal(position, moves), rest);
}

TEST(published_move_lists) {
    visit_rows("perft/legal-moves-nshogi.tsv.xz", 0, compare_moves);
}

static void compare_checks(Position *position, const char *rest) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    int checks = 0;
    for (int i = 0; i < count; i++)
        if (position_gives_check(position, moves[i]))
            moves[checks++] = moves[i];
    compare_list(position, moves, checks, rest);
}

TEST(published_check_lists) {
    visit_rows("perft/legal-checks-nshogi.tsv.xz", 0, compare_checks);
}

static int mates_listed, mates_found;

static void count_mate(Position *position, const char *rest) {
    (void)rest;
    mates_listed++;
    mates_found += mate_in_one(position) != NO_MOVE;
}

TEST(published_mates_in_one) {
    visit_rows("tsume/nshogi-no-mate-in-1.tsv", 1, count_mate);
    CHECK_INT(mates_found, 0);
    mates_listed = 0;
    visit_rows("tsume/nshogi-mate1.tsv", 1, count_mate);
    CHECK_THAT(mates_found * 100 >= mates_listed * 95, "%d of %d", mates_found, mates_listed);
}
