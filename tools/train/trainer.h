// Gradient descent over batches, with each batch shared out among threads.
#pragma once

#include "train/optimiser.h"
#include "train/preference.h"

typedef struct {
    Optimiser optimiser;
    Model model; // the optimiser's, folded
    int threads;
    Model *gradients;
    double *losses;
} Trainer;

// Takes `start` over.
void trainer_init(Trainer *trainer, Model start, int threads);
void trainer_destroy(Trainer *trainer);

typedef struct {
    const Sample *samples;
    size_t count;
    const Preference *preferences;
    size_t preference_count;
    float preference_weight; // of each, against one sample
} Batch;

// Both return the sum of the samples' losses, the first as it was before its step.
double trainer_learn(Trainer *trainer, const Batch *batch, float rate, float decay);
double trainer_measure(Trainer *trainer, const Sample *samples, size_t count);
