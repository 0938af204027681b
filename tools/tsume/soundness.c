#include "tsume/solution.h"

#include "os/memory.h"

#include <stdlib.h>

static BranchKind kind_of_mate(const Finding *main, int ply, const Position *position,
                               const Finding *other) {
    const Move played = main->line[ply];
    const Move move = other->line[0];
    const Square king = position->kings[color_other(position->side)];
    if (other->length == main->length - ply) {
        if ((move ^ played) == MOVE_PROMOTES)
            return BRANCH_PROMOTION;
        if (move_is_drop(move) && move_from(move) == move_from(played) &&
            on_same_ray(king, move_to(move), move_to(played)))
            return BRANCH_DISTANCE;
    }
    return ply > 0 && ply == main->length - 1 ? BRANCH_LAST_MOVE : BRANCH_SECOND_SOLUTION;
}

// Asks again about each check that mates, now barring a return to the main line's past. That makes
// for a slower search, which the checks that fail anyway are spared.
static Finding *settle_without_return(MateSolver *solver, const Position *start,
                                      const Finding *main, const Alternatives *checks,
                                      MateLimits *limits) {
    Game *games = memory_zeroed((size_t)main->length, sizeof *games);
    MateQuery *queries = memory_zeroed(checks->count, sizeof *queries);
    Finding *findings = memory_zeroed(checks->count, sizeof *findings);
    for (size_t i = 0; i < checks->count; i++) {
        if (checks->findings[i].verdict != MATE_PROVEN) {
            findings[i].verdict = MATE_DISPROVEN;
            continue;
        }
        Game *game = &games[checks->plies[i]];
        game_reset(game, start);
        for (int ply = 0; ply < checks->plies[i]; ply++)
            game_play(game, main->line[ply]);
        queries[i] = checks->queries[i];
        queries[i].game = game;
        queries[i].never_return = true;
    }
    findings_settle(solver, queries, findings, checks->count, limits);
    for (int ply = 0; ply < main->length; ply++)
        game_destroy(&games[ply]);
    free(games);
    free(queries);
    return findings;
}

// Leaves time for the second question about the mates that are found.
static void settle_checks(MateSolver *solver, Alternatives *checks, MateLimits *limits) {
    MateLimits most = mate_limits_part(*limits, 3, 4);
    const uint64_t nodes = most.nodes;
    findings_settle(solver, checks->queries, checks->findings, checks->count, &most);
    mate_limits_spend(limits, nodes - most.nodes);
}

static void add_other_mates(TsumeAnswer *answer, MateSolver *solver, const Position *start,
                            int max_plies, MateLimits *limits) {
    const Finding *main = &answer->main;
    Alternatives checks = alternatives_list(start, main, 0);
    for (size_t i = 0; i < checks.count && max_plies > 0; i++)
        checks.queries[i].max_plies = max_int(max_plies - checks.plies[i], 1);
    settle_checks(solver, &checks, limits);
    Finding *direct = settle_without_return(solver, start, main, &checks, limits);

    for (size_t i = 0; i < checks.count; i++) {
        const int ply = checks.plies[i];
        if (direct[i].verdict == MATE_PROVEN)
            answer_add_branch(answer, kind_of_mate(main, ply, &checks.positions[ply], &direct[i]),
                              ply, &direct[i]);
        else if (checks.findings[i].verdict != MATE_DISPROVEN)
            alternatives_hand_over(
                &checks, i, direct[i].verdict == MATE_DISPROVEN ? BRANCH_DETOUR : BRANCH_UNSETTLED,
                answer);
    }
    for (size_t i = 0; i < checks.count; i++)
        finding_destroy(&direct[i]);
    free(direct);
    alternatives_destroy(&checks);
}

static Soundness soundness_of(const TsumeAnswer *answer, const Position *start) {
    const Finding *main = &answer->main;
    if (main->verdict != MATE_PROVEN)
        return main->verdict == MATE_DISPROVEN ? UNSOUND : SOUNDNESS_UNKNOWN;
    // A fault in a line that may not be the solution says nothing of the problem.
    if (!main->shortest)
        return SOUNDNESS_UNKNOWN;
    Soundness soundness = SOUND;
    for (size_t i = 0; i < answer->branch_count; i++) {
        if (answer->branches[i].kind == BRANCH_SECOND_SOLUTION)
            return UNSOUND;
        if (answer->branches[i].kind == BRANCH_UNSETTLED)
            soundness = SOUNDNESS_UNKNOWN;
    }
    return hand_left_over(start, main) != 0 ? UNSOUND : soundness;
}

void soundness_judge(TsumeAnswer *answer, MateSolver *solver, const Position *start, int max_plies,
                     MateLimits *limits) {
    add_other_mates(answer, solver, start, max_plies, limits);
    answer->soundness = soundness_of(answer, start);
}
