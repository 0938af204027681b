// Moves a model down its gradient. Related features also learn together, through shared rows that
// are added to their own: that stretches scarce data, and costs the engine nothing.
#pragma once

#include "train/model.h"

enum { SHARES_PER_FEATURE = 3 };

typedef struct {
    Model own;
    float *shared; // [row][width + 1], the last being a piece-square value
    size_t shared_count;
    int shares[FEATURE_COUNT][SHARES_PER_FEATURE];
    float *shared_gradient;
    float *means, *squares; // for `own`, then for `shared`
    uint64_t steps;
} Optimiser;

// Takes `start` over.
void optimiser_init(Optimiser *optimiser, Model start);
void optimiser_destroy(Optimiser *optimiser);

// The model that the parameters add up to, rounded as in the engine if it `rounds`.
void optimiser_fold(const Optimiser *optimiser, Model *model);

// `gradient` is that of the folded model, and is left zero. `decay` pulls all parameters towards
// zero.
void optimiser_step(Optimiser *optimiser, Model *gradient, float rate, float decay);
