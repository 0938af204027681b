#include "mate/probe.h"
#include "problems.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

static const MateLimits budget = {.nodes = 1500};

// Against the line's own defence, or random ones.
static void play_out(MateProbe *probe, Game *game, MateResult result, Random *random) {
    for (;;) {
        check_mating_line(&game->position, &result);
        game_play(game, result.line[0]);
        if (!movegen_has_move(&game->position))
            return;
        game_play(game, random_below(random, 3) ? result.line[1]
                                                : random_legal_move(&game->position, random));
        const int plies = result.plies;
        result = mate_probe(probe, game, budget);
        CHECK_THAT(result.plies <= plies - 2, "%s", sfen_of_position(&game->start).text);
    }
}

TEST(a_mate_once_found_is_played_out) {
    MateProbe probe = {0};
    Game game = {0};
    Random random = {9};
    for (int played = 0; played < 25;) {
        const Position position = random_problem(&random);
        game_reset(&game, &position);
        const MateResult result = mate_probe(&probe, &game, budget);
        if (result.verdict == MATE_PROVEN && !result.shortest) {
            play_out(&probe, &game, result, &random);
            played++;
        }
    }
    game_destroy(&game);
    mate_probe_destroy(&probe);
}

TEST(a_probe_owes_nothing_to_those_before_it) {
    MateProbe used = {0};
    Game game = {0};
    Random random = {10};
    for (int i = 0; i < 40; i++) {
        const Position position = random_problem(&random);
        game_reset(&game, &position);
        MateProbe fresh = {0};
        const MateResult expected = mate_probe(&fresh, &game, budget);
        const MateResult result = mate_probe(&used, &game, budget);
        CHECK(result.verdict == expected.verdict && result.plies == expected.plies);
        CHECK_INT(result.nodes, expected.nodes);
        CHECK(result.nodes < 2 * budget.nodes);
        mate_probe_destroy(&fresh);
    }
    game_destroy(&game);
    mate_probe_destroy(&used);
}
