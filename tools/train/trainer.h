// Gradient descent over batches, with each batch shared out among threads.
#pragma once

#include "train/optimiser.h"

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

// Both return the sum of the samples' losses, the first as it was before its step.
double trainer_learn(Trainer *trainer, const Sample *batch, size_t count, float rate, float decay);
double trainer_measure(Trainer *trainer, const Sample *samples, size_t count);
