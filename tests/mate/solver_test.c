// The rules that solvers get wrong, and the promises of mate.h.
#include "mate/mate.h"
#include "os/memory.h"
#include "problems.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <stdlib.h>
#include <string.h>

// Ito Kanju's first and last problems in Shogi Zuko (1755), of 69 and 611 plies.
#define ZUKO_1 "1pG1B4/Gs+P6/pP7/n1ls5/3k5/nL4+r1b/1+p1p+R4/1S7/2N6 b SP2gn2l11p 1"
#define ZUKO_2 "9/9/3B3G1/6+p1n/7+p1/7k1/5BL1p/7G1/7+R+r b N2P2g4s2n3l13p 1"

// The shortest mate from what follows "position", or "nomate". Dots stand for any ending.
static void expect(const char *game_text, MateQuery query, const char *answer) {
    Game game = {0};
    Error error;
    CHECK_THAT(game_parse(&game, game_text, &error), "%s", error.message);
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    query.game = &game;
    query.want = MATE_WANT_SHORTEST;
    const MateResult result = mate_solve(solver, &query);
    if (result.verdict == MATE_PROVEN && !query.composers_count)
        check_mating_line(&game.position, &result);

    char line[200] = "nomate";
    size_t length = 0;
    for (int i = 0; i < result.length; i++)
        length += (size_t)snprintf(line + length, sizeof line - length, "%s%s", i ? " " : "",
                                   sfen_of_move(result.line[i]).text);
    const MateVerdict verdict = result.verdict;
    mate_solver_destroy(solver);
    game_destroy(&game);
    CHECK(verdict != MATE_UNKNOWN);
    const char *dots = strstr(answer, "...");
    if (dots)
        memcpy(line + (dots - answer), "...", sizeof "...");
    CHECK_STRING(line, answer);
}

static const MateQuery plain;

TEST(a_pawn_may_mate_by_moving_but_not_by_a_drop) {
    expect("7nk/9/8G/9/9/9/9/9/9 b P 1", plain, "nomate");
    expect("7nk/7p1/8P/7N1/9/9/9/9/8L b - 1", plain, "1c1b+");
}

TEST(the_attacker_may_have_to_decline_promotion) {
    expect("5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1", plain, "4a2c 1b2b 3c3b+ 2b1a 2c1b+");
}

TEST(a_defender_cannot_capture_through_his_own_king) {
    expect("9/9/9/9/l8/9/g8/9/+RK1B4r w nl 1", plain, "1i6i+");
}

TEST(a_distant_check_is_no_mate_while_a_piece_can_be_dropped) {
    expect("8k/R7s/g5N2/1R7/8L/4+b4/9/9/9 b b3g3s3n3l18p 1 moves 1e1b 5f1b",
           (MateQuery){.max_plies = 1}, "nomate");
}

TEST(perpetual_check_is_no_mate) {
    expect("8k/9/7R1/9/9/9/9/9/K8 b 2g 1", plain, "nomate");
}

TEST(a_counter_check_must_be_answered_with_a_check) {
    // The king's step to 2a uncovers his rook.
    const MateQuery query = {.max_plies = 3};
    expect("8r/8k/9/7P1/9/9/9/9/K8 b 2G 1", query, "G*2c 1b2a G*2b");
    expect("8r/8k/9/7P1/9/9/9/9/8K b 2G 1", query, "nomate");
    // The knight that blocks on 1b gives check, and is taken with mate.
    expect("7lk/7p1/7S1/7K1/9/9/9/9/9 b Ln 1",
           (MateQuery){.first_move = sfen_parse_move(view_of("L*1c"))}, "L*1c N*1b ...");
}

TEST(an_attacker_in_check_must_deal_with_it) {
    expect("4k4/9/4P4/9/9/9/9/9/K7r b G 1", plain, "nomate");
    expect("4k4/9/4P4/9/9/9/9/9/K8 b G 1", plain, "G*5b");
    expect("4k4/K7r/4P4/9/9/9/9/9/9 b G 1", plain, "nomate");
    expect("4k4/K2r5/4P4/9/9/9/9/9/9 b G 1", plain, "nomate");
}

TEST(without_a_king_to_mate_there_is_no_mate) {
    expect("9/9/4P4/9/9/9/9/9/K8 b RGP 1", plain, "nomate");
}

TEST(futile_interpositions_count_only_for_players) {
    const char *const problem = "8k/R8/6N2/1R7/9/9/9/9/9 b p 1";
    const Move rook_check = sfen_parse_move(view_of("8d8a+"));
    expect(problem, (MateQuery){.max_plies = 1, .first_move = rook_check}, "nomate");
    expect(problem, (MateQuery){.composers_count = true, .first_move = rook_check}, "8d8a+");
}

TEST(the_first_move_and_the_length_can_be_fixed) {
    const char *const sfen = "4k4/9/4P4/9/9/9/9/9/9 b 2G 1";
    expect(sfen, (MateQuery){.first_move = sfen_parse_move(view_of("G*4a"))}, "nomate");
    expect(sfen, (MateQuery){.first_move = sfen_parse_move(view_of("G*5b"))}, "G*5b");
    expect(ZUKO_2, (MateQuery){.max_plies = 9}, "nomate");
}

TEST(a_limit_gives_no_verdict_and_no_line) {
    const Position position = position_from(ZUKO_1);
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    const atomic_bool stop = true;
    const MateLimits limits[] = {{.nodes = 1000}, {.stop = &stop}, {.deadline = 1}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const MateResult result =
            mate_solve(solver, &(MateQuery){.position = &position, .limits = limits[i]});
        CHECK(result.verdict == MATE_UNKNOWN && result.length == 0 && result.nodes < 1100);
    }
    mate_solver_destroy(solver);
}

// Wherever the limit falls: in reading the line, in shortening it, or in proving it best.
TEST(a_proof_in_hand_is_never_given_up) {
    const Position position = position_from(ZUKO_2);
    MateSolver *solver = mate_solver_create(NULL, 256 << 10, 1);
    MateQuery query = {.position = &position, .want = MATE_WANT_VERDICT};
    const uint64_t to_prove = mate_solve(solver, &query).nodes;
    query.want = MATE_WANT_SHORTEST;
    for (uint64_t extra = 0; extra < 20000; extra = 4 * extra + 5) {
        mate_solver_clear(solver);
        query.limits.nodes = to_prove + extra;
        const MateResult result = mate_solve(solver, &query);
        check_mating_line(&position, &result);
    }
    mate_solver_destroy(solver);
}

TEST(lent_memory_may_hold_anything_and_the_search_repeats_itself) {
    enum { BYTES = 1 << 20 };
    const Position position = position_from(ZUKO_2);
    const MateQuery query = {.position = &position};
    char *memory = memory_resize(NULL, BYTES, 1);
    memset(memory, 0xff, BYTES);
    MateSolver *borrower = mate_solver_create(memory, BYTES, 1);
    MateSolver *owner = mate_solver_create(NULL, BYTES, 1);
    const MateResult expected = mate_solve(owner, &query);
    for (int i = 0; i < 2; i++) {
        const MateResult result = mate_solve(borrower, &query);
        check_mating_line(&position, &result);
        CHECK_INT(result.nodes, expected.nodes);
        CHECK(mate_solve(borrower, &query).nodes < expected.nodes / 10);
        mate_solver_clear(borrower);
    }
    mate_solver_destroy(borrower);
    mate_solver_destroy(owner);
    free(memory);
}

static void note_line(void *context, const MateResult *so_far, bool new_line) {
    int *plies = context;
    CHECK(!new_line || (so_far->plies < *plies && so_far->length == so_far->plies));
    *plies = new_line ? so_far->plies : *plies;
}

TEST(each_shorter_line_is_reported) {
    const Position position = position_from(ZUKO_2);
    MateSolver *solver = mate_solver_create(NULL, 16 << 20, 1);
    int plies = MATE_MAX_PLIES;
    const MateResult result = mate_solve(solver, &(MateQuery){.position = &position,
                                                              .want = MATE_WANT_SHORTEST,
                                                              .report = note_line,
                                                              .context = &plies});
    check_mating_line(&position, &result);
    CHECK(result.shortest);
    CHECK_INT(plies, 21);
    mate_solver_destroy(solver);
}
