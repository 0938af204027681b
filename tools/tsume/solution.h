// The solution as composers write it: the shortest mate against the longest defence, without futile
// interpositions, and among equally long defences one that leaves the attacker nothing in hand.
#pragma once

#include "tsume/tsume.h"

// With `leave_half`, shortening ends when half of what the limits allow is gone.
Finding solution_find(MateSolver *solver, const Position *start, int max_plies, MateLimits *limits,
                      bool leave_half);

// Adds a branch for every other defence on the main line that is not futile.
void solution_add_defences(TsumeAnswer *answer, MateSolver *solver, const Position *start,
                           MateLimits *limits);

// Tries every other check at every turn of the main line, adds a branch for each that mates, within
// `max_plies` of the start unless that is 0, and sets the answer's soundness.
void soundness_judge(TsumeAnswer *answer, MateSolver *solver, const Position *start, int max_plies,
                     MateLimits *limits);

// The moves that one side could have played in place of a line's. The three arrays run in step.
typedef struct {
    MateQuery *queries; // `first_move` is the alternative
    Finding *findings;
    int *plies; // how many moves of the line come before it
    size_t count;
    Position *positions; // along the line; the queries point here
} Alternatives;

// Every other check, or every other defence, from `first_ply` on, whose turn that is. The queries
// ask for the shortest mate by the composers' count, with no limit on its length.
Alternatives alternatives_list(const Position *start, const Finding *line, int first_ply);
void alternatives_destroy(Alternatives *alternatives);

// Adds the alternative to the answer. One that is still unknown becomes BRANCH_UNSETTLED.
void alternatives_hand_over(Alternatives *alternatives, size_t index, BranchKind kind,
                            TsumeAnswer *answer);
