#include "tsume/solution.h"

#include "mate/quiet.h"
#include "os/memory.h"

#include <stdlib.h>

const char *branch_name(BranchKind kind) {
    static const char *const names[] = {
        [BRANCH_SECOND_SOLUTION] = TR_LATER("second solution"),
        [BRANCH_LAST_MOVE] = TR_LATER("other last move"),
        [BRANCH_PROMOTION] = TR_LATER("other promotion"),
        [BRANCH_DISTANCE] = TR_LATER("other distance"),
        [BRANCH_DETOUR] = TR_LATER("detour"),
        [BRANCH_EQUAL_DEFENCE] = TR_LATER("equally long defence"),
        [BRANCH_SHORTER_DEFENCE] = TR_LATER("shorter defence"),
        [BRANCH_UNSETTLED] = TR_LATER("unsettled"),
    };
    return names[kind];
}

void answer_add_branch(TsumeAnswer *answer, BranchKind kind, int ply, Finding *rest) {
    answer->branches = memory_grow(answer->branches, &answer->branch_capacity,
                                   answer->branch_count + 1, sizeof(TsumeBranch));
    size_t at = answer->branch_count++;
    for (; at > 0 && answer->branches[at - 1].ply > ply; at--)
        answer->branches[at] = answer->branches[at - 1];
    answer->branches[at] = (TsumeBranch){kind, ply, *rest};
    *rest = (Finding){0};
}

static void find_quiet_mates(TsumeAnswer *answer, MateSolver *solver, const Position *start,
                             int plies, MateLimits limits) {
    QuietMates mates = quiet_mates_find(solver, start, plies, limits);
    answer->quiet_moves_covered = mates.quiet_moves_covered;
    answer->quiet_is_complete = mates.complete;
    answer->main.verdict = mates.complete ? MATE_DISPROVEN : MATE_UNKNOWN;
    if (mates.count > 0) {
        answer->main = mates.keys[0];
        mates.keys[0] = (Finding){0};
    }
    for (int i = 1; i < mates.count; i++)
        answer_add_branch(answer, BRANCH_SECOND_SOLUTION, 0, &mates.keys[i]);
    quiet_mates_destroy(&mates);
}

TsumeAnswer answer_find(MateSolver *solver, const TsumeOptions *options,
                        const TsumeProblem *problem, const atomic_bool *stop) {
    const Position *start = &problem->game.position;
    const int plies = (int)options->plies;
    const int64_t milliseconds = max_int64((int64_t)(options->seconds * 1000), 1);
    MateLimits limits = {stop, (uint64_t)options->nodes,
                         options->seconds > 0 ? clock_milliseconds() + milliseconds : 0};
    TsumeAnswer answer = {0};
    mate_solver_clear(solver);
    if (options->task == TASK_DEFEND) {
        answer.defences = defences_find(solver, &problem->game, plies, limits);
    } else if (options->task == TASK_QUIET) {
        find_quiet_mates(&answer, solver, start, plies, limits);
    } else {
        const bool wants_branches = options->task == TASK_CHECK || options->output == OUTPUT_KIF;
        answer.main = solution_find(solver, start, plies, &limits, wants_branches);
        if (wants_branches)
            solution_add_defences(&answer, solver, start, &limits);
        if (options->task == TASK_CHECK)
            soundness_judge(&answer, solver, start, plies, &limits);
    }
    return answer;
}

void answer_destroy(TsumeAnswer *answer) {
    finding_destroy(&answer->main);
    for (size_t i = 0; i < answer->branch_count; i++)
        finding_destroy(&answer->branches[i].rest);
    free(answer->branches);
    defences_destroy(&answer->defences);
    *answer = (TsumeAnswer){0};
}
