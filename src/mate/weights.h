// Two small networks, one for checks and one for evasions, that turn a move's traits into the
// log-odds of a quick mate. tests/bench/mate_fit.c writes weights.c; README.md has the recipe.
#pragma once

#include "mate/traits.h"

enum { WEIGHT_LANES = 16, WEIGHT_ONE = 32 };

// Each value of each trait adds one row to the lanes. Those that end above zero are then weighed.
typedef struct {
    int16_t rows[TRAIT_COUNT][TRAIT_VALUES][WEIGHT_LANES];
    int16_t output[WEIGHT_LANES];
    int bias;
} TraitWeights;

extern const TraitWeights check_weights, evasion_weights;

// In units of 1 / WEIGHT_ONE squared.
static inline int weights_log_odds(const TraitWeights *weights, const Traits *traits) {
    // Sixteen bytes at a time suit every processor; wider vectors are emulated slowly.
    typedef int16_t Half __attribute__((vector_size(16), aligned(2), may_alias));
    static_assert(2 * sizeof(Half) == sizeof weights->output, "two halves make the lanes");
    Half low = {0};
    Half high = {0};
#pragma GCC unroll 32
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        const Half *row = (const Half *)weights->rows[trait][traits->of[trait]];
        low += row[0];
        high += row[1];
    }
    low &= low > 0;
    high &= high > 0;
    int sum = weights->bias;
    for (int i = 0; i < WEIGHT_LANES / 2; i++)
        sum += low[i] * weights->output[i] + high[i] * weights->output[WEIGHT_LANES / 2 + i];
    return sum;
}
