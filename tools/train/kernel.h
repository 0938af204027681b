// The trainer's arithmetic, compiled for each instruction set and chosen at run time.
#pragma once

#include "train/preference.h"

// The sum of the samples' losses: the squared error of the predicted win rate. Adds its gradient
// to `gradient`, unless that is NULL.
double kernel_loss(const Model *model, const Sample *samples, size_t count, Model *gradient);

// The weight times the mean chance that a rival is taken for better than the chosen move. This
// levels off, so a sacrifice that no evaluation can understand does not drag it along.
double kernel_preference_loss(const Model *model, const Preference *preference, float weight,
                              Model *gradient);

// The model's score of one sample, in logits.
float kernel_predict(const Model *model, const Sample *sample);

// One step of Adam with decoupled weight decay.
typedef struct {
    float rate;   // already corrected for the averages' start at zero
    float shrink; // what each parameter is multiplied by
} AdamStep;

#define ADAM_MEAN_DECAY 0.9F
#define ADAM_SQUARE_DECAY 0.999F

void kernel_adam(float *parameters, const float *gradient, float *means, float *squares,
                 size_t count, AdamStep step);
