#include "os/clock.h"
#include "os/thread.h"
#include "problems.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

TEST(several_threads_give_the_answers_of_one) {
    MateSolver *alone = mate_solver_create(NULL, 4 << 20, 1);
    // Small enough that garbage is collected under their feet.
    MateSolver *team = mate_solver_create(NULL, 256 << 10, 4);
    Random random = {6};
    for (int compared = 0; compared < 6;) {
        const Position position = random_problem(&random);
        MateQuery query = {
            .position = &position, .want = MATE_WANT_SHORTEST, .limits.nodes = 12000};
        const MateResult expected = mate_solve(alone, &query);
        if (expected.nodes < 5000 || (expected.verdict != MATE_DISPROVEN && !expected.shortest))
            continue;
        query.limits.nodes = 0;
        const MateResult result = mate_solve(team, &query);
        CHECK_THAT(result.verdict == expected.verdict && result.plies == expected.plies, "%s",
                   sfen_of_position(&position).text);
        if (result.verdict == MATE_PROVEN)
            check_mating_line(&position, &result);
        compared++;
    }
    mate_solver_destroy(alone);
    mate_solver_destroy(team);
}

static void stop_soon(void *stop) {
    clock_sleep(100);
    atomic_store((atomic_bool *)stop, true);
}

TEST(another_thread_can_stop_them_all) {
    // A bare king against a large hand: far too hard to settle.
    const Position position = position_from("9/9/9/9/4k4/9/9/9/9 b 2B2G2S4N4L9P2r2g2s9p 1");
    MateSolver *solver = mate_solver_create(NULL, 1 << 20, 16);
    atomic_bool stop = false;
    Thread *stopper = thread_start(stop_soon, &stop);
    CHECK(stopper);
    const MateResult result =
        mate_solve(solver, &(MateQuery){.position = &position, .limits.stop = &stop});
    thread_join(stopper);
    CHECK_INT(result.verdict, MATE_UNKNOWN);
    mate_solver_destroy(solver);
}
