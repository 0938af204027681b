#include "mate/quiet.h"
#include "problems.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

// Plain recursion over every move. With plies odd the side to move mates, and else it is mated.
static bool ends_in_mate(const Position *position, int plies) {
    if (plies <= 0)
        return plies == 0 && position_in_check(position) && !movegen_has_move(position);
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    const bool attacking = plies % 2;
    for (int i = 0; i < count; i++) {
        if (plies == 1 && !position_gives_check(position, moves[i]))
            continue;
        Position after = *position;
        position_play(&after, moves[i]);
        if (ends_in_mate(&after, plies - 1) == attacking)
            return attacking;
    }
    return !attacking && (count > 0 || position_in_check(position));
}

static void check_best_play(const Position *start, const Finding *key) {
    Position position = *start;
    CHECK(key->shortest && key->length == key->plies);
    for (int i = 0; i < key->length; i++) {
        CHECK(legality_allows(&position, key->line[i]));
        position_play(&position, key->line[i]);
        const int left = key->plies - 1 - i;
        CHECK_THAT(ends_in_mate(&position, left) && !ends_in_mate(&position, left - 2),
                   "%s: ply %d", sfen_of_position(start).text, i + 1);
    }
}

// Returns how many of the keys are quiet.
static int compare_keys(MateSolver *solver, const Position *position, int plies) {
    QuietMates mates = quiet_mates_find(solver, position, plies, (MateLimits){0});
    Move moves[MAX_MOVES];
    int expected = 0;
    for (int i = movegen_legal(position, moves) - 1; i >= 0; i--) {
        Position after = *position;
        position_play(&after, moves[i]);
        expected += ends_in_mate(&after, plies - 1);
    }
    CHECK_THAT(mates.complete && mates.count == expected, "%s: %d keys, not %d",
               sfen_of_position(position).text, mates.count, expected);
    int quiet = 0;
    for (int i = 0; i < mates.count; i++) {
        check_best_play(position, &mates.keys[i]);
        quiet += !position_gives_check(position, mates.keys[i].line[0]);
    }
    quiet_mates_destroy(&mates);
    return quiet;
}

TEST(quiet_keys_agree_with_plain_search) {
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    Random random = {12};
    int quiet_keys[2] = {0};
    for (int i = 0; i < 500; i++) {
        Position position = random_problem(&random);
        quiet_keys[0] += compare_keys(solver, &position, 3);
        // Without drops, plain search can go deeper.
        position.hands[BLACK] = position.hands[WHITE] = 0;
        Error error;
        CHECK(position_finish(&position, &error));
        quiet_keys[1] += compare_keys(solver, &position, 5);
    }
    CHECK_THAT(quiet_keys[0] >= 20 && quiet_keys[1] >= 20, "%d and %d", quiet_keys[0],
               quiet_keys[1]);
    mate_solver_destroy(solver);
}

TEST(a_search_that_is_cut_short_says_how_far_it_got) {
    const Position position = position_from("7nk/9/6+P2/9/9/9/9/9/9 b GS2r2b3g3s3n4l17p 1");
    MateSolver *solver = mate_solver_create(NULL, 4 << 20, 1);
    QuietMates mates = quiet_mates_find(solver, &position, 9, (MateLimits){.nodes = 100000});
    CHECK(!mates.complete && mates.quiet_moves_covered >= 0 && mates.quiet_moves_covered < 4);
    quiet_mates_destroy(&mates);
    mate_solver_destroy(solver);
}
