#include "mate/finding.h"

#include "os/memory.h"

#include <string.h>

// In nodes for one query.
enum { FIRST_SHARE = 2000, SHORTENING_SHARE = 300000 };

void finding_destroy(Finding *finding) {
    memory_free(finding->line);
    *finding = (Finding){0};
}

void finding_take(Finding *finding, const MateResult *result) {
    Move *line = memory_resize(finding->line, (size_t)result->length, sizeof *line);
    if (result->length > 0)
        memcpy(line, result->line, (size_t)result->length * sizeof *line);
    *finding = (Finding){result->verdict, result->plies, result->shortest, line, result->length};
}

static void ask(MateSolver *solver, MateQuery query, Finding *finding, MateLimits *limits,
                uint64_t share) {
    query.limits = mate_limits_capped(*limits, share);
    const MateResult result = mate_solve(solver, &query);
    mate_limits_spend(limits, result.nodes);
    if (result.verdict != MATE_UNKNOWN)
        finding_take(finding, &result);
}

void findings_settle(MateSolver *solver, const MateQuery *queries, Finding *findings, size_t count,
                     MateLimits *limits) {
    bool any_open = true;
    for (uint64_t share = FIRST_SHARE; any_open; share *= 2) {
        any_open = false;
        for (size_t i = 0; i < count && !mate_limits_used_up(limits); i++) {
            if (findings[i].verdict != MATE_UNKNOWN)
                continue;
            ask(solver, queries[i], &findings[i], limits, share);
            any_open |= findings[i].verdict == MATE_UNKNOWN;
        }
        // Ample for any search that could end, and short of overflow.
        any_open &= share < UINT64_MAX / 4;
    }
    for (size_t i = 0; i < count && !mate_limits_used_up(limits); i++) {
        if (findings[i].verdict != MATE_PROVEN || findings[i].shortest ||
            queries[i].want != MATE_WANT_SHORTEST)
            continue;
        MateQuery query = queries[i];
        query.max_plies = findings[i].plies;
        ask(solver, query, &findings[i], limits, SHORTENING_SHARE);
    }
}
