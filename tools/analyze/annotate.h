// Puts a review into its record, as evaluations, comments and variations.
#pragma once

#include "analyze/review.h"

// What an earlier run put on the main line is replaced. All else stays.
void annotate_record(const Review *review);

// Appends the node's comment, which may be none, without the lines that annotate_record wrote.
void annotate_append_own_words(const Node *node, Text *text);
