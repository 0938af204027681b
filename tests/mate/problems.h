// Problems for the solver's tests, and a check of its answers.
#pragma once

#include "mate/mate.h"
#include "os/random.h"

// A few pieces round a king, with the attacker to move. Either side may attack, have a king or
// start in check, and the defender holds anything from nothing to all the other pieces.
Position random_problem(Random *random);

// Fails the test unless the result's line is legal, checks at every turn, and ends in mate.
// The line is also added to the file that MATE_TEST_LINES names, if any: see refereed.mjs.
void check_mating_line(const Position *start, const MateResult *result);
