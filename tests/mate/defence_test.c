#include "exhaustive.h"
#include "mate/defence.h"
#include "problems.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"

enum { PLIES = 3 };

static void check_mate(const Position *position, const Finding *mate) {
    const bool mates = exhaustive_mates_within(position, PLIES, false);
    CHECK_THAT(mate->verdict == (mates ? MATE_PROVEN : MATE_DISPROVEN), "%s",
               sfen_of_position(position).text);
    if (mates) {
        check_mating_line(position, &(MateResult){MATE_PROVEN, mate->plies, .line = mate->line,
                                                  .length = mate->length});
        CHECK_INT(mate->plies, exhaustive_mates_within(position, 1, false) ? 1 : PLIES);
    }
}

TEST(threats_and_defences_agree_with_plain_search) {
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    Random random = {11};
    Game game = {0};
    for (int threats = 0; threats < 12;) {
        const Position threat = random_problem(&random);
        if (position_in_check(&threat) || !exhaustive_mates_within(&threat, PLIES, false))
            continue;
        Position position = threat;
        position_make_null(&position);
        game_reset(&game, &position);
        Defences defences = defences_find(solver, &game, PLIES, (MateLimits){0});
        check_mate(&threat, &defences.threat);
        Move moves[MAX_MOVES];
        CHECK_INT(defences.count, movegen_legal(&position, moves));
        for (int i = 0; i < defences.count; i++) {
            Position after = position;
            position_play(&after, defences.moves[i].move);
            check_mate(&after, &defences.moves[i].mate);
        }
        defences_destroy(&defences);
        threats++;
    }
    game_destroy(&game);
    mate_solver_destroy(solver);
}

static Defences defences_in(const char *game_text, MateLimits limits) {
    Game game = {0};
    Error error;
    CHECK_THAT(game_parse(&game, game_text, &error), "%s", error.message);
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 1);
    const Defences defences = defences_find(solver, &game, 0, limits);
    mate_solver_destroy(solver);
    game_destroy(&game);
    return defences;
}

TEST(a_side_in_check_has_no_threat_to_ask_about) {
    Defences defences = defences_in("9/4k4/4G4/4P4/9/9/9/9/9 w G 1", (MateLimits){0});
    CHECK(defences.threat.verdict == MATE_UNKNOWN && defences.count == 3);
    for (int i = 0; i < defences.count; i++)
        CHECK_INT(defences.moves[i].mate.plies, 1);
    defences_destroy(&defences);
}

TEST(a_move_that_loses_by_perpetual_check_is_no_defence) {
    Defences defences = defences_in("9/8k/9/9/9/9/9/9/K8 b R 1 moves R*1d 1b2a 1d2d 2a1a 2d1d 1a2a "
                                    "1d2d 2a1a 2d1d 1a2a 1d2d 2a1a 2d1d 1a2a",
                                    (MateLimits){0});
    CHECK(defences.count > 10);
    for (int i = 0; i < defences.count; i++)
        CHECK(defences.moves[i].move != sfen_parse_move(view_of("1d2d")));
    defences_destroy(&defences);
}

TEST(what_the_limits_leave_open_is_not_called_safe) {
    const atomic_bool stop = true;
    Defences defences = defences_in("4k4/9/4P4/9/9/9/9/9/9 w G 1", (MateLimits){.stop = &stop});
    CHECK(defences.threat.verdict == MATE_UNKNOWN && defences.count == 4);
    for (int i = 0; i < defences.count; i++)
        CHECK_INT(defences.moves[i].mate.verdict, MATE_UNKNOWN);
    defences_destroy(&defences);
}
