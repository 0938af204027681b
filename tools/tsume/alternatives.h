// The moves that one side could have played in place of those of a line, as questions to the
// solver.
#pragma once

#include "tsume/answer.h"

// The three arrays run in step.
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
                            Answer *answer);
