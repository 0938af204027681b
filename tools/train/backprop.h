// Losses and their gradients, and the optimiser's loops, by the fastest instructions at hand.
#pragma once

#include "train/preference.h"

typedef struct {
    const Sample *samples;
    size_t count;
    // How far the misses of two equal positions in a run go together, from 0 up to but not 1.
    float correlation;
    const Preference *preferences;
    size_t preference_count;
    float preference_weight; // of each, against one sample
} Batch;

typedef struct {
    double samples;     // the sum of the squared misses of the win rates, less their shared parts
    double preferences; // the weighted sum of the chances that a rival passes for the better move
} BatchLoss;

// Adds the gradient of both parts of the loss to `gradient`, unless that is NULL.
BatchLoss backprop(const Model *model, const Batch *batch, Model *gradient);

// One step of Adam with decoupled weight decay.
typedef struct {
    float rate;   // already corrected for the averages' start at zero
    float shrink; // what each parameter is multiplied by
} AdamStep;

#define ADAM_MEAN_DECAY 0.9F
#define ADAM_SQUARE_DECAY 0.999F

typedef struct {
    BatchLoss (*backprop)(const Model *model, const Batch *batch, Model *gradient);
    // Leaves the gradient zero.
    void (*adam)(float *parameters, float *gradient, float *means, float *squares, size_t count,
                 AdamStep step);
    void (*add)(float *sums, const float *terms, size_t count);
    // To whole multiples of 1 / unit, at most `limit` of them.
    void (*round)(float *numbers, size_t count, float unit, float limit);
} FloatKernel;

const FloatKernel *float_kernel(void);
