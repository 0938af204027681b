#include "train/model.h"

#include "os/memory.h"
#include "search/see.h"
#include "train/lanes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Model model_create(int lanes) {
    Model model = {.lanes = lanes,
                   .features = lanes > 0 ? FEATURE_COUNT : PLAIN_FEATURE_COUNT,
                   .count = (size_t)lanes * (FEATURE_COUNT + 3) + FEATURE_COUNT + 1};
    model.rows = pages_allocate(model.count * sizeof(float));
    if (!model.rows)
        memory_exhausted();
    model.biases = model.rows + FEATURE_COUNT * lanes;
    model.output = model.biases + lanes;
    model.values = model.output + 2 * lanes;
    model.tempo = model.values + FEATURE_COUNT;
    return model;
}

void model_destroy(Model *model) {
    pages_free(model->rows, model->count * sizeof(float));
    *model = (Model){0};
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
    fill_randomly(model->rows, PLAIN_FEATURE_COUNT * model->lanes, 0.02F, random);
    fill_randomly(model->output, 2 * model->lanes, 0.03F, random);
    for (int lane = 0; lane < model->lanes; lane++)
        model->biases[lane] = 0.15F;
    for (Color color = BLACK; color <= WHITE; color++)
        for (PieceType type = PAWN; type <= DRAGON; type++)
            set_material(model, color, type);
}

void model_import(Model *model, const Weights *weights) {
    const float output_unit = (float)weights->scale / OUTPUT_UNIT / CENTIPAWNS_PER_LOGIT;
    memset(model->output, 0, 2 * (size_t)model->lanes * sizeof(float));
    int sources[MAX_LANES];
    const int count = min_int(model->lanes, lanes_in_use(weights, sources));
    for (int lane = 0; lane < count; lane++) {
        const int source = sources[lane];
        // The biases follow the rows, as one more of them.
        for (int row = 0; row <= FEATURE_COUNT; row++)
            model->rows[row * model->lanes + lane] =
                (float)weights->rows[row * weights->lanes + source] / LANE_UNIT;
        for (int view = 0; view < COLOR_COUNT; view++)
            model->output[view * model->lanes + lane] =
                (float)weights->output[view * weights->lanes + source] * output_unit;
    }
    for (int i = 0; i < model->features; i++)
        model->values[i] = (float)weights->values[i] / VALUE_UNIT / CENTIPAWNS_PER_LOGIT;
    *model->tempo = (float)weights->tempo / CENTIPAWNS_PER_LOGIT;
}

static int rounded(float number, int limit) {
    return (int)lroundf(fmaxf(fminf(number, (float)limit), (float)-limit));
}

static void quantise(int16_t *out, const float *numbers, int count, float factor, int limit) {
    for (int i = 0; i < count; i++)
        out[i] = (int16_t)rounded(numbers[i] * factor, limit);
}

bool model_export(const Model *model, Weights *weights, Error *error) {
    if (!weights_create(weights, model->lanes, error))
        return false;
    weights->features = model->features;
    // The scale lets the largest output weight fill its range, which keeps the rounding small.
    const float output_factor = OUTPUT_UNIT * CENTIPAWNS_PER_LOGIT;
    float largest = 0;
    for (int i = 0; i < 2 * model->lanes; i++)
        largest = fmaxf(largest, fabsf(model->output[i]));
    weights->scale = max_int(rounded(largest * output_factor / OUTPUT_LIMIT, MAX_SCALE), 1);
    weights->tempo = rounded(*model->tempo * CENTIPAWNS_PER_LOGIT, MAX_TEMPO);

    // Within this limit, a set's worth of rows cannot overflow a lane.
    const int row_limit = INT16_MAX / (2 * SAMPLE_FEATURES + 1);
    quantise(weights->rows, model->rows, (FEATURE_COUNT + 1) * model->lanes, LANE_UNIT, row_limit);
    quantise(weights->output, model->output, 2 * model->lanes,
             output_factor / (float)weights->scale, OUTPUT_LIMIT);
    quantise(weights->values, model->values, FEATURE_COUNT, VALUE_UNIT * CENTIPAWNS_PER_LOGIT,
             INT16_MAX);
    return true;
}
