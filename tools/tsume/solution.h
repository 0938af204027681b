// The solution as composers write it: the shortest mate against the longest defence, without futile
// interpositions, and among equally long defences one that leaves the attacker nothing in hand.
#pragma once

#include "tsume/answer.h"

// With `leave_half`, shortening ends when half of what the limits allow is gone.
Finding solution_find(MateSolver *solver, const Position *start, int max_plies, MateLimits *limits,
                      bool leave_half);

// Adds a branch for every other defence on the main line that is not futile.
void solution_add_defences(Answer *answer, MateSolver *solver, const Position *start,
                           MateLimits *limits);
