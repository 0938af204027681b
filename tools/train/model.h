// The evaluation in floating point, in logits of the win rate. The same layout holds gradients.
#pragma once

#include "os/random.h"
#include "train/sample.h"

typedef struct {
    int lanes;
    int features;  // that are in use: a table without lanes has only the plain ones
    size_t count;  // of all numbers below, which lie in one block that starts at `rows`
    float *rows;   // [FEATURE_COUNT][lanes]
    float *biases; // [lanes]
    float *output; // [2][lanes]
    float *values; // [FEATURE_COUNT]
    float *tempo;
} Model;

// All zero.
Model model_create(int lanes);
void model_destroy(Model *model);

// Plain material values, and random lanes that as yet add next to nothing.
void model_randomise(Model *model, Random *random);

// Takes as many of the lanes in use as there is room for, the most influential first. The model's
// other lanes keep their rows, from which they can learn, and as yet add nothing.
void model_import(Model *model, const Weights *weights);
bool model_export(const Model *model, Weights *weights, Error *error);
