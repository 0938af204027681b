// From scores to verdicts.
#pragma once

#include "analyze/review.h"

// Given each step's opinion and best line, fills in its choice, loss and mark, and then the tallies
// and the turning point.
void judge_review(Review *review);

// Both are 0 for a player without a judged move.
double tally_best_percentage(const Tally *tally);
double tally_mean_loss(const Tally *tally);
