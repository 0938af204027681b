// The solver against plain searches, on seeded random problems.
#include "exhaustive.h"
#include "problems.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <stdlib.h>

enum { GRAPH_LIMIT = 3000 };

// MATE_TEST_SCALE=100 makes a long run of it.
static int scaled(int count) {
    const char *scale = getenv("MATE_TEST_SCALE");
    return count * (scale ? max_int((int)strtol(scale, NULL, 10), 1) : 1);
}

// Whether the position is mate within so many plies, whoever is to move.
static bool is_mate_within(const Position *position, Color attacker, int plies) {
    return position->side == attacker ? exhaustive_mates_within(position, plies, false)
                                      : exhaustive_is_mated_within(position, plies, false);
}

// Each position of a best line is mate in just the plies that are left.
static void check_best_play(const Position *start, const MateResult *result) {
    Position position = *start;
    for (int left = result->plies; left > 0; left--) {
        CHECK_THAT(is_mate_within(&position, start->side, left) &&
                       (left < 2 || !is_mate_within(&position, start->side, left - 2)),
                   "%s: %d plies from the end", sfen_of_position(start).text, left);
        position_play(&position, result->line[result->plies - left]);
    }
}

TEST(agrees_on_the_shortest_length_and_on_best_play) {
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    Random random = {1};
    int longest = 0;
    for (int i = 0; i < scaled(800); i++) {
        const Position position = random_problem(&random);
        const MateResult result = mate_solve(
            solver,
            &(MateQuery){.position = &position, .want = MATE_WANT_SHORTEST, .max_plies = 7});
        if (result.verdict == MATE_DISPROVEN) {
            CHECK_THAT(!exhaustive_mates_within(&position, 7, false), "%s",
                       sfen_of_position(&position).text);
            continue;
        }
        check_mating_line(&position, &result);
        CHECK(result.shortest && result.length == result.plies);
        check_best_play(&position, &result);
        longest += result.plies == 7;
    }
    CHECK_THAT(longest >= 10, "%d", longest);
    mate_solver_destroy(solver);
}

// Returns the distance, having checked the solver's answer if that is known.
static int compare_distance(MateSolver *solver, const Position *position) {
    const int distance = exhaustive_distance(position, GRAPH_LIMIT);
    if (distance == EXHAUSTIVE_TOO_LARGE)
        return distance;
    const MateResult result =
        mate_solve(solver, &(MateQuery){.position = position, .want = MATE_WANT_SHORTEST});
    CHECK_THAT(distance == EXHAUSTIVE_NONE ? result.verdict == MATE_DISPROVEN
                                           : result.shortest && result.plies == distance,
               "%s: verdict %d in %d plies, not %d", sfen_of_position(position).text,
               result.verdict, result.plies, distance);
    return distance;
}

TEST(agrees_on_mate_or_none_at_any_length) {
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    Random random = {7};
    int counts[2] = {0};
    for (int i = 0; i < scaled(1200); i++) {
        Position position = random_problem(&random);
        // Drops multiply the positions to be listed.
        position.hands[color_other(position.side)] = 0;
        position.hands[position.side] &= hand_mask(PAWN) | hand_mask(KNIGHT);
        Error error;
        CHECK(position_finish(&position, &error));
        const int distance = compare_distance(solver, &position);
        if (distance != EXHAUSTIVE_TOO_LARGE)
            counts[distance != EXHAUSTIVE_NONE]++;
    }
    CHECK_THAT(counts[0] >= 200 && counts[1] >= 3, "%d and %d", counts[0], counts[1]);
    mate_solver_destroy(solver);
}

// Plays the line's first two moves, and takes them back with two more, if the rules let it.
static bool play_round_trip(Game *game, const Move line[2]) {
    const uint64_t key = position_key(&game->position);
    for (int i = 0; i < 4; i++) {
        const Move move =
            i < 2 ? line[i] : move_of(move_to(line[i - 2]), move_from(line[i - 2]), 0);
        if (!legality_allows(&game->position, move))
            return false;
        game_play(game, move);
    }
    return position_key(&game->position) == key;
}

// The game starts one ply into the mate, and comes round to the problem again and again.
TEST(a_mate_may_pass_a_third_occurrence_but_not_a_fourth) {
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    Random random = {8};
    Game game = {0};
    for (int tried = 0; tried < 10;) {
        Position position = random_problem(&random);
        MateQuery query = {.position = &position, .want = MATE_WANT_SHORTEST, .max_plies = 3};
        MateResult result = mate_solve(solver, &query);
        game_reset(&game, &position);
        if (result.length < 3 || !play_round_trip(&game, result.line))
            continue;
        const Move cycle[] = {game.moves[1], game.moves[2], game.moves[3], game.moves[0]};
        position_play(&position, cycle[3]);
        game_reset(&game, &position);
        query.game = &game;
        for (int ply = 0; ply < 11; ply++) {
            game_play(&game, cycle[ply % 4]);
            if (ply == 6)
                CHECK_INT(mate_solve(solver, &query).plies, 3);
        }
        result = mate_solve(solver, &query);
        CHECK(result.verdict == MATE_DISPROVEN || result.line[0] != cycle[3]);
        tried++;
    }
    game_destroy(&game);
    mate_solver_destroy(solver);
}

// Plain recursion in which the attacker fails on the board of `barred`, unless he holds more.
static bool ends_in_mate_without(const Position *position, int plies, const Position *barred) {
    const Color attacker = plies % 2 ? position->side : color_other(position->side);
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    for (int i = 0; i < count; i++) {
        Position after = *position;
        position_play(&after, moves[i]);
        const bool is_back = after.derived.board_key == barred->derived.board_key &&
                             hand_covers(barred->hands[attacker], after.hands[attacker]);
        const bool mates = plies > 0 && !is_back && (plies % 2 == 0 || position_in_check(&after)) &&
                           ends_in_mate_without(&after, plies - 1, barred);
        if (mates == plies % 2)
            return mates;
    }
    return plies % 2 == 0;
}

TEST(a_mate_that_must_not_return_finds_another_way_or_none) {
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    Random random = {13};
    Game game = {0};
    int counts[2] = {0};
    while (counts[0] < scaled(3) || counts[1] < scaled(3)) {
        const Position start = random_problem(&random);
        MateQuery query = {.position = &start, .want = MATE_WANT_SHORTEST, .max_plies = 3};
        const MateResult first = mate_solve(solver, &query);
        game_reset(&game, &start);
        if (first.length < 3 || !play_round_trip(&game, first.line))
            continue;
        // Two plies into the mate, the attacker has stepped back, and may not go forward again.
        const Move moves[] = {game.moves[0], game.moves[1], game.moves[2], game.moves[3]};
        Position barred = start;
        position_play(&barred, moves[0]);
        position_play(&barred, moves[1]);
        game_reset(&game, &barred);
        game_play(&game, moves[2]);
        game_play(&game, moves[3]);
        query = (MateQuery){.game = &game, .max_plies = 5, .never_return = true};
        const bool mates = ends_in_mate_without(&start, 5, &barred);
        CHECK_THAT(mate_solve(solver, &query).verdict == (mates ? MATE_PROVEN : MATE_DISPROVEN),
                   "%s", sfen_of_position(&start).text);
        counts[mates]++;
    }
    game_destroy(&game);
    mate_solver_destroy(solver);
}

// Moves one piece from either hand to the other.
static void pass_a_piece(Position *position, Random *random) {
    const Color giver = (Color)random_below(random, COLOR_COUNT);
    const PieceType type = (PieceType)(PAWN + random_below(random, GOLD));
    if (hand_count(position->hands[giver], type) > 0) {
        position->hands[giver] -= hand_one(type);
        position->hands[color_other(giver)] += hand_one(type);
    }
    Error error;
    CHECK(position_finish(position, &error));
}

static bool compare_within(MateSolver *solver, const Position *position, int plies,
                           bool composers_count) {
    const bool mates = exhaustive_mates_within(position, plies, composers_count);
    const MateResult result = mate_solve(
        solver,
        &(MateQuery){.position = position, .max_plies = plies, .composers_count = composers_count});
    CHECK_THAT(result.verdict == (mates ? MATE_PROVEN : MATE_DISPROVEN) && result.plies <= plies,
               "%s within %d plies: verdict %d", sfen_of_position(position).text, plies,
               result.verdict);
    if (mates && !composers_count)
        check_mating_line(position, &result);
    return mates;
}

// One table serves all the hands, so that any result carried too far is caught.
TEST(results_carry_only_to_hands_for_which_they_hold) {
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    Random random = {2};
    int turns = 0;
    for (int i = 0; i < scaled(400); i++) {
        Position position = random_problem(&random);
        bool mated_before = false;
        for (int step = 0; step < 12; step++) {
            const bool mates = compare_within(solver, &position, step % 3 ? 3 : 5, false);
            turns += step > 0 && mates != mated_before;
            mated_before = mates;
            pass_a_piece(&position, &random);
        }
    }
    CHECK_THAT(turns >= 60, "%d", turns);
    mate_solver_destroy(solver);
}

TEST(agrees_on_the_composers_count) {
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    Random random = {3};
    int shorter = 0;
    for (int i = 0; i < scaled(1000); i++) {
        Position position = random_problem(&random);
        for (int plies = 1; plies <= (i % 24 ? 3 : 5); plies += 2) {
            shorter += compare_within(solver, &position, plies, true) &&
                       !compare_within(solver, &position, plies, false);
            pass_a_piece(&position, &random);
        }
    }
    CHECK_THAT(shorter >= 3, "%d", shorter);
    mate_solver_destroy(solver);
}

// Too large to list, these at least must give sound lines, and the same answer from any table.
TEST(a_tiny_table_changes_no_answer) {
    MateSolver *roomy = mate_solver_create(NULL, 8 << 20, 1);
    MateSolver *tiny = mate_solver_create(NULL, MATE_MIN_BYTES, 1);
    Random random = {4};
    int crowded = 0;
    for (int i = 0; i < scaled(200); i++) {
        const Position position = random_problem(&random);
        MateQuery query = {
            .position = &position, .want = MATE_WANT_SHORTEST, .limits.nodes = 10000};
        const MateResult expected = mate_solve(roomy, &query);
        if (expected.verdict != MATE_DISPROVEN && !expected.shortest)
            continue;
        query.limits.nodes = 200000;
        const MateResult result = mate_solve(tiny, &query);
        crowded += result.nodes > MATE_MIN_BYTES / 16 && result.verdict != MATE_UNKNOWN;
        CHECK_THAT(result.verdict == expected.verdict || result.verdict == MATE_UNKNOWN, "%s",
                   sfen_of_position(&position).text);
        CHECK_THAT(!result.shortest || result.plies == expected.plies, "%s",
                   sfen_of_position(&position).text);
        if (result.verdict == MATE_PROVEN)
            check_mating_line(&position, &result);
    }
    CHECK_THAT(crowded >= 5, "%d", crowded);
    mate_solver_destroy(roomy);
    mate_solver_destroy(tiny);
}
