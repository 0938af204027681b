// Results that outlast the solver's next search, and many questions answered within one limit.
#pragma once

#include "mate/mate.h"

// The fields are those of MateResult. Starts as {0}.
typedef struct {
    MateVerdict verdict;
    int plies;
    bool shortest;
    Move *line;
    int length;
} Finding;

void finding_destroy(Finding *finding);

// Replaces the finding with a copy of the result.
void finding_take(Finding *finding, const MateResult *result);

// Answers the queries whose findings are still unknown, and takes the nodes off `limits`, which
// stand in for the queries' own. All get a little time before any gets much, so that a hard one
// does not starve the others. Shortening a mate is given up where it proves costly.
void findings_settle(MateSolver *solver, const MateQuery *queries, Finding *findings, size_t count,
                     MateLimits *limits);
