// The evaluation in floating point, in logits of the win rate. The same layout holds gradients.
#pragma once

#include "eval/own_format.h"
#include "os/random.h"
#include "train/sample.h"

typedef struct {
    float *biases;  // [outputs]
    float *weights; // [inputs][outputs]
} ModelLayer;

typedef struct {
    Shape shape;
    size_t count;  // of all numbers below, which lie in one block that starts at `rows`
    float *rows;   // [FEATURE_COUNT][width]
    float *biases; // [width]
    float *output; // [2][width], without hidden layers
    float *values; // [FEATURE_COUNT]
    float *tempo;  // without hidden layers
    ModelLayer layers[LAYER_COUNT];
    // Whether activations are rounded down as the engine's are, so that training allows for it.
    bool rounds;
} Model;

// All zero. The shape must be one of Tokin's.
Model model_create(Shape shape);
void model_destroy(Model *model);

static inline bool model_has_layers(const Model *model) {
    return model->shape.stack_count > 0;
}

// Plain material values, and random neurons that as yet add next to nothing.
void model_randomise(Model *model, Random *random);

// Takes over what the model has room for: of weights without hidden layers, the most influential
// neurons. The model's other neurons keep their rows, from which they can learn, and add nothing.
bool model_import(Model *model, const Weights *weights, Error *error);
bool model_export(const Model *model, Weights *weights, Error *error);

// How many of the engine's integers make 1 in the model.
float model_row_unit(const Model *model);
float model_weight_unit(int layer);

// Within this limit, a set's worth of rows cannot overflow an accumulator.
enum { ROW_LIMIT = INT16_MAX / (2 * (HAND_PLACES + COLOR_COUNT) + 1) };

// Lists the accumulator's neurons that can change a score, the most influential first, and returns
// their number. One that is below zero in every position gets no gradient, and decay then empties
// it for good.
int neurons_in_use(const Weights *weights, int neurons[TOKIN_MAX_WIDTH]);
