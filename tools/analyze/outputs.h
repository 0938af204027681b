// The forms that a review takes. Each appends UTF-8.
#pragma once

#include "analyze/review.h"

// For the terminal: the graph, the players' tallies and the marked moves.
void summary_write(const Review *review, Text *text);

// Black's win rate through the game, in at most 80 columns.
void graph_write(const Review *review, Text *text);

// A line of JSON for each move.
void json_lines_write(const Review *review, Text *text);

// One HTML page that needs nothing else.
void page_write(const Review *review, Text *text);
