#include "mate/probe.h"

// Room for some 100,000 positions. A longer look collects garbage.
enum { PROBE_BYTES = 4 << 20 };

// A mate that is known to be there is worth this many times the nodes, should the table lose it.
enum { FOLLOW_FACTOR = 16 };

void mate_probe_destroy(MateProbe *probe) {
    mate_solver_destroy(probe->solver);
    *probe = (MateProbe){0};
}

static bool is_following(const MateProbe *probe, const Game *game) {
    if (probe->follow_plies < 2 || game->length == 0)
        return false;
    Position before = game->start;
    for (size_t i = 0; i + 1 < game->length; i++)
        position_play(&before, game->moves[i]);
    return position_key(&before) == probe->follow_key;
}

MateResult mate_probe(MateProbe *probe, const Game *game, MateLimits limits) {
    if (!probe->solver)
        probe->solver = mate_solver_create(NULL, PROBE_BYTES, 1);
    if (!probe->solver)
        return (MateResult){.verdict = MATE_UNKNOWN};

    MateQuery query = {.game = game, .want = MATE_WANT_VERDICT, .limits = limits};
    if (is_following(probe, game)) {
        query.max_plies = probe->follow_plies - 1;
        query.limits.nodes *= FOLLOW_FACTOR;
        if (mate_solve(probe->solver, &query).verdict != MATE_PROVEN)
            query.max_plies = 0;
    } else {
        mate_solver_clear(probe->solver);
    }
    query.want = MATE_WANT_SHORTEST;
    query.limits = limits;
    const MateResult result = mate_solve(probe->solver, &query);

    probe->follow_plies = result.verdict == MATE_PROVEN ? result.plies - 1 : 0;
    if (result.verdict == MATE_PROVEN)
        probe->follow_key = position_key_after(&game->position, result.line[0]);
    return result;
}
