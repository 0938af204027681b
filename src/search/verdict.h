// The scores that a node gets from the rules alone, without trying its moves. Each function
// returns SCORE_NONE if the rules say nothing.
#pragma once

#include "search/worker.h"

// From the way here: repetition, the move limit, a try, the end of the search's own stack.
int verdict_from_path(Worker *worker, bool is_principal, int ply, int alpha, int beta);

// A win at once: a mate in one, a declaration or a try. Sets the line, and stores the win.
int verdict_from_position(Worker *worker, int ply);
