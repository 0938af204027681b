#include "train/optimiser.h"

#include "os/memory.h"
#include "train/backprop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The shared rows of one side: a piece anywhere, a piece on a rank, a way of moving on a square,
// a type in hand, and a way of moving or any piece at a distance from the king, on either hand.
enum {
    BY_TYPE = 0,
    BY_RANK = BY_TYPE + TYPE_COUNT,
    BY_MOVER = BY_RANK + TYPE_COUNT * RANK_COUNT,
    BY_HAND = BY_MOVER + (KING + 1) * SQUARE_COUNT,
    DISTANCES = (FILE_COUNT / 2 + 1) * RANK_COUNT,
    BY_DISTANCE = BY_HAND + GOLD + 1,
    ROWS_PER_SIDE = BY_DISTANCE + (KING + 1) * DISTANCES,
    NOT_SHARED = -1,
};

static void share_board_features(Optimiser *optimiser, Color color, PieceType type) {
    const int first = (int)color * ROWS_PER_SIDE;
    const int mover = type >= TOKIN && type <= PROMOTED_SILVER ? GOLD : (int)type_unpromoted(type);
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        int *shares = optimiser->shares[feature_on_board(piece_of(color, type), square)];
        shares[0] = first + BY_TYPE + (int)type;
        shares[1] = first + BY_RANK + (int)type * RANK_COUNT + square_rank(square);
        shares[2] = first + BY_MOVER + mover * SQUARE_COUNT + square;

        const Feature round_king = feature_round_king(piece_of(color, type), square);
        const int distance = first + BY_DISTANCE + min_int(square, square_mirrored(square));
        shares = optimiser->shares[round_king];
        shares[0] = round_king == NO_FEATURE ? NOT_SHARED : distance + mover * DISTANCES;
        shares[1] = type == KING ? NOT_SHARED : distance;
        shares[2] = NOT_SHARED;
    }
}

static void share_hand_features(Optimiser *optimiser, Color color, PieceType type) {
    for (int copy = 0; copy < type_count_in_set(type); copy++) {
        int *shares = optimiser->shares[feature_in_hand(color, type, copy)];
        shares[0] = (int)color * ROWS_PER_SIDE + BY_HAND + (int)type;
        shares[1] = shares[2] = NOT_SHARED;
    }
}

void optimiser_init(Optimiser *optimiser, Model start) {
    const size_t shared_count =
        (size_t)COLOR_COUNT * ROWS_PER_SIDE * (size_t)(start.shape.width + 1);
    *optimiser = (Optimiser){.own = start,
                             .shared = memory_zeroed(shared_count, sizeof(float)),
                             .shared_count = shared_count,
                             .shared_gradient = memory_zeroed(shared_count, sizeof(float)),
                             .means = memory_zeroed(start.count + shared_count, sizeof(float)),
                             .squares = memory_zeroed(start.count + shared_count, sizeof(float))};
    for (Color color = BLACK; color <= WHITE; color++) {
        for (PieceType type = PAWN; type <= DRAGON; type++)
            share_board_features(optimiser, color, type);
        for (PieceType type = PAWN; type <= GOLD; type++)
            share_hand_features(optimiser, color, type);
    }
}

void optimiser_destroy(Optimiser *optimiser) {
    model_destroy(&optimiser->own);
    free(optimiser->shared);
    free(optimiser->shared_gradient);
    free(optimiser->means);
    free(optimiser->squares);
}

static size_t weight_count(const Model *model, int layer) {
    return (size_t)shape_inputs(model->shape, layer) * (size_t)shape_outputs(model->shape, layer);
}

void optimiser_fold(const Optimiser *optimiser, Model *model) {
    const FloatKernel *kernel = float_kernel();
    const Model *own = &optimiser->own;
    const size_t width = (size_t)own->shape.width;
    memcpy(model->biases, own->biases, (own->count - FEATURE_COUNT * width) * sizeof(float));
    for (int feature = 0; feature < feature_sets[own->shape.features].rows; feature++) {
        const int *shares = optimiser->shares[feature];
        float *row = memcpy(model->rows + (size_t)feature * width,
                            own->rows + (size_t)feature * width, width * sizeof(float));
        for (int i = 0; i < SHARES_PER_FEATURE && shares[i] != NOT_SHARED; i++) {
            const float *shared = optimiser->shared + (size_t)shares[i] * (width + 1);
            kernel->add(row, shared, width);
            model->values[feature] += shared[width];
        }
        if (model->rounds)
            kernel->round(row, width, model_row_unit(model), ROW_LIMIT);
    }
    if (!model->rounds)
        return;
    kernel->round(model->biases, width, model_row_unit(model), ROW_LIMIT);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        kernel->round(model->layers[layer].weights, weight_count(own, layer),
                      model_weight_unit(layer), WEIGHT_LIMIT);
}

static void gather_shared_gradient(Optimiser *optimiser, const Model *gradient) {
    const FloatKernel *kernel = float_kernel();
    const size_t width = (size_t)gradient->shape.width;
    for (int feature = 0; feature < feature_sets[gradient->shape.features].rows; feature++) {
        const int *shares = optimiser->shares[feature];
        for (int i = 0; i < SHARES_PER_FEATURE && shares[i] != NOT_SHARED; i++) {
            float *shared = optimiser->shared_gradient + (size_t)shares[i] * (width + 1);
            kernel->add(shared, gradient->rows + (size_t)feature * width, width);
            shared[width] += gradient->values[feature];
        }
    }
}

// A weight that strayed beyond the engine's range would take as long to come back.
static void keep_in_range(Model *own) {
    for (int layer = 0; layer < LAYER_COUNT && model_has_layers(own); layer++) {
        const float limit = WEIGHT_LIMIT / model_weight_unit(layer);
        float *weights = own->layers[layer].weights;
        for (size_t i = 0; i < weight_count(own, layer); i++)
            weights[i] = weights[i] > limit ? limit : weights[i] < -limit ? -limit : weights[i];
    }
}

void optimiser_step(Optimiser *optimiser, Model *gradient, float rate, float decay) {
    const float steps = (float)++optimiser->steps;
    const AdamStep step = {rate * sqrtf(1 - powf(ADAM_SQUARE_DECAY, steps)) /
                               (1 - powf(ADAM_MEAN_DECAY, steps)),
                           1 - rate * decay};
    Model *own = &optimiser->own;
    gather_shared_gradient(optimiser, gradient);
    float_kernel()->adam(own->rows, gradient->rows, optimiser->means, optimiser->squares,
                         own->count, step);
    float_kernel()->adam(optimiser->shared, optimiser->shared_gradient,
                         optimiser->means + own->count, optimiser->squares + own->count,
                         optimiser->shared_count, step);
    keep_in_range(own);
}
