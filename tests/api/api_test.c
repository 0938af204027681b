#include "os/clock.h"
#include "os/thread.h"
#include "support/check.h"

#include <string.h>
#include <tokin.h>

static tokin_error error;

static tokin_board *board_of(const char *position) {
    tokin_board *board = tokin_board_create(position, &error);
    CHECK_THAT(board, "%s", error.message);
    return board;
}

static void check_refused(bool succeeded, const char *cause) {
    CHECK(!succeeded && error.status == TOKIN_BAD_INPUT);
    CHECK_CONTAINS(error.message, cause);
}

typedef struct {
    uint64_t nodes;
    tokin_move move;
} Answer;

static void search_alone(void *argument, int index) {
    tokin_engine *engine = tokin_engine_create(NULL, 1, 1, NULL);
    tokin_board *board = tokin_board_create("startpos moves 7g7f", NULL);
    tokin_line best;
    if (tokin_engine_search(engine, board, (tokin_limits){.depth = 5}, NULL, NULL, &best, NULL))
        ((Answer *)argument)[index] = (Answer){best.nodes, best.moves[0]};
    tokin_board_destroy(board);
    tokin_engine_destroy(engine);
}

// It comes first, so that the threads also race to fill the tables.
TEST(engines_on_several_threads_do_not_disturb_each_other) {
    Answer answers[3] = {0};
    thread_run_all(COUNT_OF(answers), search_alone, answers);
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        CHECK(answers[i].move && answers[i].move == answers[0].move &&
              answers[i].nodes == answers[0].nodes);
}

static uint64_t perft(tokin_board *board, int depth) {
    tokin_move moves[TOKIN_MAX_MOVES];
    const size_t count = tokin_board_legal_moves(board, moves);
    uint64_t leaves = depth == 1 ? count : 0;
    for (size_t i = 0; i < count && depth > 1; i++) {
        CHECK(tokin_board_play(board, moves[i], NULL));
        leaves += perft(board, depth - 1);
        CHECK_INT(tokin_board_undo(board), moves[i]);
    }
    return leaves;
}

TEST(playing_and_undoing_gives_the_known_counts) {
    tokin_board *board = board_of("startpos moves 7g7f 3c3d 8h2b+ 3a2b");
    while (tokin_board_undo(board))
        continue;
    CHECK_INT(perft(board, 4), 719731);
    tokin_board_destroy(board);
}

TEST(any_sixteen_bits_are_a_legal_move_or_refused) {
    tokin_board *board = board_of("8R/kSS1S1K2/4B4/9/9/9/9/9/3L1L1L1 b RB4GS4NL18P 1");
    int played = 0;
    for (unsigned bits = 0; bits <= UINT16_MAX; bits++) {
        const tokin_move move = (tokin_move)bits;
        char text[TOKIN_MOVE_SIZE];
        tokin_move_write(NULL, move, TOKIN_USI, text, NULL);
        const bool is_read = *text && tokin_move_read(board, text, NULL) == move;
        CHECK_INT(tokin_move_write(board, move, TOKIN_KIF, text, NULL), is_read);
        CHECK_INT(tokin_board_play(board, move, NULL), is_read);
        played += tokin_board_undo(board) != TOKIN_NO_MOVE;
    }
    CHECK_INT(played, 593);
    tokin_board_destroy(board);
}

TEST(the_rules_decide_perpetual_check_and_declarations) {
    tokin_board *board = board_of("8k/9/7R1/9/9/9/9/9/K8 b - 1 moves 2c1c 1a2a 1c2c 2a1a "
                                  "2c1c 1a2a 1c2c 2a1a 2c1c 1a2a 1c2c 2a1a");
    CHECK_STRING(tokin_board_outcome(board).reason, "perpetual check");
    CHECK_INT(tokin_board_outcome(board).winner, TOKIN_WHITE);
    tokin_board_destroy(board);

    board =
        board_of("+R8/2+NK1+R+P+P1/+P+PPS+P4/6g+b1/7p1/3g5/3+b1g+p1+p/5p3/5k+p2 b G3S3N3L7Pl 1");
    CHECK_INT(tokin_board_declaration(board), TOKIN_BLACK);
    CHECK(tokin_board_set_rules(board, "NoEnteringKing", 0, &error));
    CHECK_INT(tokin_board_declaration(board), TOKIN_WHITE);
    CHECK(!*tokin_board_piece(board, 0, 10) && tokin_board_hand(board, 'K') == 0);
    tokin_board_destroy(board);
}

TEST(a_record_refuses_what_no_file_could_hold) {
    tokin_board *board = board_of("startpos");
    tokin_record *record = tokin_record_create(board, &error);
    const tokin_move move = tokin_move_read(board, "7g7f", &error);
    const uint32_t first = tokin_record_add_move(record, 0, move, -1, &error);
    check_refused(tokin_record_add_move(record, first, move, -1, &error), "is illegal");
    check_refused(tokin_record_add_move(record, 9, move, -1, &error), "no node 9");
    check_refused(tokin_record_add_outcome(record, first, (tokin_outcome){0}, &error), "not a way");
    const tokin_outcome draw = {"draw", TOKIN_NOBODY};
    const uint32_t end = tokin_record_add_outcome(record, first, draw, &error);
    CHECK(end == tokin_record_end(record) && error.status == TOKIN_OK);
    check_refused(tokin_record_add_outcome(record, end, draw, &error), "is over");
    check_refused(tokin_record_set_header(record, " ", "x", &error), "needs a key");
    check_refused(tokin_record_write(record, "pgn", &error), "'pgn'");
    check_refused(tokin_record_save(record, check_scratch_path("a.doc"), &error), "a.doc");
    CHECK(!tokin_record_node(record, end + 1, &(tokin_node){0}));
    tokin_record_destroy(record);
    tokin_board_destroy(board);
}

typedef struct {
    tokin_engine *engine;
    tokin_board *board;
    atomic_bool has_begun;
    bool has_move;
} Endless;

static bool note_start(void *context, const tokin_line *line) {
    atomic_store(&((Endless *)context)->has_begun, line->length > 0);
    return true;
}

static void search_endlessly(void *argument) {
    Endless *endless = argument;
    tokin_line best;
    endless->has_move = tokin_engine_search(endless->engine, endless->board, (tokin_limits){0},
                                            note_start, endless, &best, NULL) &&
                        best.length > 0;
}

TEST(another_thread_stops_a_search_and_not_the_next) {
    Endless endless = {.engine = tokin_engine_create(NULL, 2, 1, NULL),
                       .board = board_of("startpos")};
    Thread *thread = thread_start(search_endlessly, &endless);
    while (!atomic_load(&endless.has_begun))
        clock_sleep(1);
    tokin_engine_stop(endless.engine);
    thread_join(thread);
    CHECK(endless.has_move);

    tokin_line best;
    CHECK(tokin_engine_search(endless.engine, endless.board, (tokin_limits){.depth = 4}, NULL, NULL,
                              &best, &error) &&
          best.depth >= 4);
    CHECK(tokin_engine_search(endless.engine, endless.board, (tokin_limits){.milliseconds = 1},
                              NULL, NULL, &best, &error) &&
          best.length > 0);
    tokin_engine_destroy(endless.engine);
    tokin_board_destroy(endless.board);
}

TEST(a_mate_is_bounded_by_its_limits) {
    tokin_engine *engine = tokin_engine_create(NULL, 1, 1, NULL);
    tokin_board *board = board_of("5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1");
    tokin_mate_verdict verdict;
    tokin_line line;
    CHECK(
        tokin_engine_solve_mate(engine, board, (tokin_limits){.depth = 3}, &verdict, &line, NULL));
    CHECK_INT(verdict, TOKIN_NO_MATE);
    CHECK(tokin_engine_solve_mate(engine, board, (tokin_limits){0}, &verdict, &line, NULL));
    CHECK(verdict == TOKIN_SHORTEST_MATE && line.mate == 5 && line.length == 5);
    for (size_t i = 0; i < line.length; i++)
        CHECK(tokin_board_play(board, line.moves[i], NULL));
    CHECK(tokin_engine_search(engine, board, (tokin_limits){0}, NULL, NULL, &line, NULL));
    CHECK(line.length == 0 && line.score < -30000);
    check_refused(tokin_engine_create("missing.bin", 1, 1, &error), "missing.bin");
    tokin_board_destroy(board);
    tokin_engine_destroy(engine);
}
