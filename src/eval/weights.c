#include "eval/weights.h"

#include "os/memory.h"

#include <stdio.h>

static int round_up(int number, int step) {
    return (number + step - 1) / step * step;
}

static bool is_pairwise(Shape shape) {
    return shape.activation == ACTIVATION_PAIRWISE;
}

int shape_inputs(Shape shape, int layer) {
    const int inputs[LAYER_COUNT] = {is_pairwise(shape) ? shape.width : 2 * shape.width,
                                     is_pairwise(shape) ? 2 * shape.hidden[0] : shape.hidden[0],
                                     shape.hidden[1]};
    return inputs[layer];
}

int shape_outputs(Shape shape, int layer) {
    const int outputs[LAYER_COUNT] = {shape.hidden[0] + shape.has_shortcut, shape.hidden[1], 1};
    return outputs[layer];
}

// The padding lets every kernel work in whole vectors, and its zeros change no sum.
static void lay_out_layers(Weights *weights) {
    const Shape shape = weights->shape;
    int inputs = is_pairwise(shape) ? weights->stride : 2 * weights->stride;
    for (int i = 0; i < LAYER_COUNT; i++) {
        const int outputs = round_up(shape_outputs(shape, i), OUTPUT_STEP);
        weights->layers[i] = (Layer){inputs, outputs, weights->stack_size};
        weights->stack_size += (size_t)outputs * (sizeof(int32_t) + (size_t)inputs);
        inputs = i == 0 && is_pairwise(shape) ? 2 * outputs : outputs;
    }
}

// Returns where the part starts. Each starts on a cache line.
static size_t reserve(Weights *weights, size_t size) {
    const size_t start = weights->size;
    weights->size += (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return start;
}

bool weights_create(Weights *weights, Shape shape, Error *error) {
    static const int steps[] = {[ACTIVATION_SQUARED] = 32,
                                [ACTIVATION_CLIPPED] = 64,
                                [ACTIVATION_PAIRWISE] = PAIRWISE_STEP};
    *weights = (Weights){.shape = shape,
                         .stride = round_up(shape.width, steps[shape.activation]),
                         .scale = 1,
                         .fv_scale = shape.stack_count > 0 ? 2 * VALUE_UNIT : 1,
                         .pawn = shape.features <= FEATURES_TOKIN ? 100 : 90,
                         .search_scale = 1 << 16};
    if (shape.stack_count > 0)
        lay_out_layers(weights);
    const size_t rows = (size_t)feature_sets[shape.features].rows;
    const size_t row_size = (size_t)weights->stride * sizeof(int16_t);
    const size_t value_size = weights_are_tokins(weights) ? rows * sizeof(int16_t) : 0;
    reserve(weights, rows * row_size);
    const size_t biases = reserve(weights, row_size);
    const size_t output = reserve(weights, COLOR_COUNT * row_size);
    const size_t values = reserve(weights, value_size);
    const size_t stacks = reserve(weights, (size_t)shape.stack_count * weights->stack_size);
    const size_t map = reserve(weights, sizeof(FeatureMap));
    const size_t progress = reserve(weights, shape.rule.progress ? sizeof(GameProgress) : 0);

    uint8_t *block = pages_allocate(weights->size);
    if (!block)
        return FAIL(error, "no memory for its %zu MB", (weights->size >> 20) + 1);
    weights->rows = (int16_t *)block;
    weights->biases = (int16_t *)(block + biases);
    weights->output = (int16_t *)(block + output);
    weights->values = value_size > 0 ? (int16_t *)(block + values) : NULL;
    weights->stacks = block + stacks;
    weights->map = (FeatureMap *)(block + map);
    feature_map_init((FeatureMap *)(block + map), shape.features);
    if (shape.rule.progress) {
        weights->progress = (GameProgress *)(block + progress);
        game_progress_init(weights->progress, shape.rule);
    }
    return true;
}

void weights_destroy(Weights *weights) {
    pages_free(weights->rows, weights->size);
    *weights = (Weights){0};
}

// Where an index lies once each run of `length` has been padded to `padded`.
static int spread(int index, int length, int padded) {
    return index / length * padded + index % length;
}

int32_t *weights_layer_biases(const Weights *weights, int stack, int layer) {
    return (int32_t *)(weights->stacks + (size_t)stack * weights->stack_size +
                       weights->layers[layer].offset);
}

int8_t *weights_layer_weight(const Weights *weights, int stack, int layer, int output, int input) {
    const Layer *at = &weights->layers[layer];
    if (layer == 0 || (layer == 1 && is_pairwise(weights->shape)))
        input = spread(input, shape_inputs(weights->shape, layer) / 2, at->inputs / 2);
    return (int8_t *)(weights_layer_biases(weights, stack, layer) + at->outputs) +
           (input / 4 * at->outputs + output) * 4 + input % 4;
}

ShapeName shape_name(Shape shape) {
    const char *features = feature_sets[shape.features].name;
    const StackRuleName rule = stack_rule_name(shape.rule);
    ShapeName name;
    if (shape.activation == ACTIVATION_SQUARED)
        snprintf(name.text, sizeof name.text, "%s %dx2", features, shape.width);
    else
        snprintf(name.text, sizeof name.text, "%s%s %d%s-%d-%d%s%s",
                 is_pairwise(shape) && shape.features > FEATURES_TOKIN ? "SFNN " : "", features,
                 shape.width, is_pairwise(shape) ? "" : "x2", shape.hidden[0], shape.hidden[1],
                 *rule.text ? " " : "", rule.text);
    return name;
}
