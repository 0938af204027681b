// First proof and disproof numbers for moves that have not been searched.
#pragma once

#include "mate/node.h"

// Raises the numbers of each child whose `work` is 0 to the estimate.
void estimate_children(const Position *position, bool attacking, Child *children, int count);
