#include "train/model.h"

#include "eval/evaluator.h"
#include "os/memory.h"
#include "search/see.h"

#include <math.h>
#include <string.h>

// The engine's output for one logit.
#define OUTPUT_PER_LOGIT (2.0F * VALUE_UNIT * CENTIPAWNS_PER_LOGIT)

static int row_count(const Model *model) {
    return feature_sets[model->shape.features].rows;
}

Model model_create(Shape shape) {
    enum { ALIGNMENT = CACHE_LINE / sizeof(float) };
    const int width = shape.width;
    Model model = {.shape = shape,
                   .count = (size_t)width * (FEATURE_COUNT + 3) + FEATURE_COUNT + 1};
    size_t starts[LAYER_COUNT] = {0};
    for (int i = 0; i < LAYER_COUNT && model_has_layers(&model); i++) {
        starts[i] = (model.count + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        model.count = starts[i] + (size_t)((1 + shape_inputs(shape, i)) * shape_outputs(shape, i));
    }
    model.rows = pages_allocate(model.count * sizeof(float));
    if (!model.rows)
        memory_exhausted();
    model.biases = model.rows + FEATURE_COUNT * width;
    model.output = model.biases + width;
    model.values = model.output + COLOR_COUNT * width;
    model.tempo = model.values + FEATURE_COUNT;
    for (int i = 0; i < LAYER_COUNT && model_has_layers(&model); i++)
        model.layers[i] =
            (ModelLayer){model.rows + starts[i], model.rows + starts[i] + shape_outputs(shape, i)};
    return model;
}

void model_destroy(Model *model) {
    pages_free(model->rows, model->count * sizeof(float));
    *model = (Model){0};
}

float model_row_unit(const Model *model) {
    return model_has_layers(model) ? PAIRWISE_UNIT : SQUARED_UNIT;
}

float model_weight_unit(int layer) {
    return layer + 1 < LAYER_COUNT ? WEIGHT_UNIT : OUTPUT_PER_LOGIT / ACTIVATION_UNIT;
}

static void set_material(Model *model, Color color, PieceType type) {
    // An exchange value is the piece on the board plus its unpromoted form in hand.
    const int in_hand = see_value(type_unpromoted(type)) / 2;
    const float unit = (color == BLACK ? 1.0F : -1.0F) / CENTIPAWNS_PER_LOGIT;
    for (Square square = 0; square < SQUARE_COUNT; square++)
        model->values[feature_on_board(piece_of(color, type), square)] =
            unit * (float)(see_value(type) - in_hand);
    for (int copy = 0; type <= GOLD && copy < type_count_in_set(type); copy++)
        model->values[feature_in_hand(color, type, copy)] = unit * (float)in_hand;
}

static void fill_randomly(float *numbers, int count, float size, Random *random) {
    for (int i = 0; i < count; i++)
        numbers[i] = size * (float)(2 * random_fraction(random) - 1);
}

void model_randomise(Model *model, Random *random) {
    const Shape shape = model->shape;
    fill_randomly(model->rows, PLAIN_FEATURE_COUNT * shape.width, 0.02F, random);
    fill_randomly(model->output, model_has_layers(model) ? 0 : 2 * shape.width, 0.03F, random);
    for (int i = 0; i < shape.width; i++)
        model->biases[i] = model_has_layers(model) ? 0.25F : 0.15F;
    for (int i = 0; i < LAYER_COUNT && model_has_layers(model); i++) {
        const int inputs = shape_inputs(shape, i);
        const int outputs = shape_outputs(shape, i);
        fill_randomly(model->layers[i].weights, inputs * outputs, 2 / sqrtf((float)inputs), random);
        for (int j = 0; j < outputs && i + 1 < LAYER_COUNT; j++)
            model->layers[i].biases[j] = 0.3F;
    }
    for (Color color = BLACK; color <= WHITE; color++)
        for (PieceType type = PAWN; type <= DRAGON; type++)
            set_material(model, color, type);
}

// The activation is a square, so a neuron's effect grows with the squares of its weights.
static double influence_of(const Weights *weights, int neuron) {
    double squares = 0;
    for (int row = 0; row <= feature_sets[weights->shape.features].rows; row++)
        squares += pow(weights->rows[row * weights->stride + neuron], 2);
    if (weights->shape.stack_count > 0)
        return squares;
    return squares * hypot(weights->output[neuron], weights->output[weights->stride + neuron]);
}

int neurons_in_use(const Weights *weights, int neurons[TOKIN_MAX_WIDTH]) {
    double influences[TOKIN_MAX_WIDTH];
    int count = 0;
    for (int neuron = 0; neuron < weights->shape.width; neuron++) {
        influences[neuron] = influence_of(weights, neuron);
        if (influences[neuron] == 0)
            continue;
        int place = count++;
        for (; place > 0 && influences[neurons[place - 1]] < influences[neuron]; place--)
            neurons[place] = neurons[place - 1];
        neurons[place] = neuron;
    }
    return count;
}

static void import_neuron(Model *model, int neuron, const Weights *weights, int source) {
    const int rows = feature_sets[weights->shape.features].rows;
    for (int row = 0; row < FEATURE_COUNT; row++)
        model->rows[row * model->shape.width + neuron] =
            row < rows
                ? (float)weights->rows[row * weights->stride + source] / model_row_unit(model)
                : 0;
    model->biases[neuron] = (float)weights->biases[source] / model_row_unit(model);
}

static void import_squared(Model *model, const Weights *weights) {
    const int width = model->shape.width;
    const float output_unit = (float)weights->scale / WEIGHT_UNIT / CENTIPAWNS_PER_LOGIT;
    memset(model->output, 0, COLOR_COUNT * (size_t)width * sizeof(float));
    int sources[TOKIN_MAX_WIDTH];
    const int count = min_int(width, neurons_in_use(weights, sources));
    for (int i = 0; i < count; i++) {
        import_neuron(model, i, weights, sources[i]);
        for (int turn = 0; turn < COLOR_COUNT; turn++)
            model->output[turn * width + i] =
                (float)weights->output[turn * weights->stride + sources[i]] * output_unit;
    }
    *model->tempo = (float)weights->tempo / CENTIPAWNS_PER_LOGIT;
}

// The first two layers' inputs come in two halves, each of which may grow.
static void import_layer(Model *model, const Weights *weights, int layer) {
    const int parts = layer + 1 < LAYER_COUNT ? 2 : 1;
    const int part = shape_inputs(model->shape, layer) / parts;
    const int old_part = shape_inputs(weights->shape, layer) / parts;
    const int outputs = shape_outputs(model->shape, layer);
    const float unit = model_weight_unit(layer);
    for (int output = 0; output < shape_outputs(weights->shape, layer); output++) {
        model->layers[layer].biases[output] =
            (float)weights_layer_biases(weights, 0, layer)[output] / unit / ACTIVATION_UNIT;
        for (int input = 0; input < parts * part; input++) {
            const int source = input / part * old_part + input % part;
            model->layers[layer].weights[input * outputs + output] =
                input % part < old_part
                    ? (float)*weights_layer_weight(weights, 0, layer, output, source) / unit
                    : 0;
        }
    }
}

static void import_pairwise(Model *model, const Weights *weights) {
    const int half = weights->shape.width / 2;
    for (int i = 0; i < 2 * half; i++)
        import_neuron(model, i / half * model->shape.width / 2 + i % half, weights, i);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        import_layer(model, weights, layer);
}

bool model_import(Model *model, const Weights *weights, Error *error) {
    const Shape from = weights->shape;
    const Shape to = model->shape;
    if (!weights_are_tokins(weights))
        return FAIL(error, "a YaneuraOu network cannot be trained further, but it can be a "
                           "--teacher of tokin-train distil");
    if (from.activation == to.activation && model_has_layers(model) &&
        (from.width > to.width || from.hidden[0] > to.hidden[0] || from.hidden[1] > to.hidden[1]))
        return FAIL(error,
                    "weights with hidden layers cannot shrink, from %s to %s; use them as a "
                    "--teacher of tokin-train distil",
                    shape_name(from).text, shape_name(to).text);
    // Across the two kinds, only the piece-square table carries over.
    if (from.activation == to.activation)
        (model_has_layers(model) ? import_pairwise : import_squared)(model, weights);
    for (int i = 0; i < row_count(model); i++)
        model->values[i] = i < feature_sets[from.features].rows
                               ? (float)weights->values[i] / VALUE_UNIT / CENTIPAWNS_PER_LOGIT
                               : 0;
    return true;
}

static int rounded(float number, int limit) {
    return (int)lrintf(fmaxf(fminf(number, (float)limit), (float)-limit));
}

static void quantise(int16_t *out, const float *numbers, int count, float factor, int limit) {
    for (int i = 0; i < count; i++)
        out[i] = (int16_t)rounded(numbers[i] * factor, limit);
}

static void export_squared(const Model *model, Weights *weights) {
    // The scale lets the largest output weight fill its range, which keeps the rounding small.
    const float factor = WEIGHT_UNIT * CENTIPAWNS_PER_LOGIT;
    const int count = COLOR_COUNT * model->shape.width;
    float largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmaxf(largest, fabsf(model->output[i]));
    weights->scale = max_int(rounded(largest * factor / WEIGHT_LIMIT, MAX_SCALE), 1);
    weights->tempo = rounded(*model->tempo * CENTIPAWNS_PER_LOGIT, MAX_TEMPO);
    quantise(weights->output, model->output, count, factor / (float)weights->scale, WEIGHT_LIMIT);
}

static void export_layer(const Model *model, const Weights *weights, int layer) {
    const int outputs = shape_outputs(model->shape, layer);
    const float unit = model_weight_unit(layer);
    for (int output = 0; output < outputs; output++) {
        weights_layer_biases(weights, 0, layer)[output] =
            rounded(model->layers[layer].biases[output] * unit * ACTIVATION_UNIT, 1 << 24);
        for (int input = 0; input < shape_inputs(model->shape, layer); input++)
            *weights_layer_weight(weights, 0, layer, output, input) = (int8_t)rounded(
                model->layers[layer].weights[input * outputs + output] * unit, WEIGHT_LIMIT);
    }
}

bool model_export(const Model *model, Weights *weights, Error *error) {
    if (!weights_create(weights, model->shape, error))
        return false;
    const int width = model->shape.width;
    quantise(weights->rows, model->rows, row_count(model) * width, model_row_unit(model),
             ROW_LIMIT);
    quantise(weights->biases, model->biases, width, model_row_unit(model), ROW_LIMIT);
    quantise(weights->values, model->values, row_count(model), VALUE_UNIT * CENTIPAWNS_PER_LOGIT,
             INT16_MAX);
    if (!model_has_layers(model))
        export_squared(model, weights);
    for (int layer = 0; layer < LAYER_COUNT && model_has_layers(model); layer++)
        export_layer(model, weights, layer);
    eval_calibrate(weights);
    return true;
}
