// What each value of each trait adds to the log-odds that a move leads to a quick mate.
#pragma once

#include "mate/traits.h"

enum { WEIGHT_ONE = 16 };

typedef int8_t TraitWeights[TRAIT_COUNT][TRAIT_VALUES];

extern const TraitWeights check_weights, evasion_weights;
