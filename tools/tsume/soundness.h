#pragma once

#include "tsume/answer.h"

// Tries every other check at every turn of the main line, adds a branch for each that mates, within
// `max_plies` of the start unless that is 0, and sets the answer's soundness.
void soundness_judge(Answer *answer, MateSolver *solver, const Position *start, int max_plies,
                     MateLimits *limits);
