// A network in memory, whatever file it came from. eval/README.md has the arithmetic.
#pragma once

#include "eval/layer_stacks.h"

enum {
    MAX_WIDTH = 8192,
    MAX_HIDDEN = 256,
    LAYER_COUNT = 3,
    OUTPUT_STEP = 16,    // a layer's outputs are padded to a multiple of this
    PAIRWISE_STEP = 128, // and a width whose halves are multiplied, to one of this
    // How the stored integers stand for real numbers.
    VALUE_UNIT = 8,     // of a centipawn
    SQUARED_UNIT = 255, // where the squared activation clips
    PAIRWISE_UNIT = 254,
    ACTIVATION_UNIT = 127, // of the inputs of a layer
    WEIGHT_SHIFT = 6,
    WEIGHT_UNIT = 1 << WEIGHT_SHIFT,
    WEIGHT_LIMIT = 127,
};

// What becomes of the two accumulators.
typedef enum {
    ACTIVATION_SQUARED,  // clipped, squared and weighed, with no layers after
    ACTIVATION_CLIPPED,  // classic NNUE
    ACTIVATION_PAIRWISE, // SFNN: halves multiplied; the next layer goes on both squared and plain
} Activation;

typedef struct {
    FeatureSet features;
    Activation activation;
    int width; // of one accumulator
    int hidden[2];
    bool has_shortcut; // one more output of the first layer, which is added to the last
    int stack_count;   // 0 without layers
    StackRule rule;
} Shape;

// Within a stack: i32 biases[outputs], then i8 weights[inputs / 4][outputs][4].
typedef struct {
    int inputs, outputs; // with their padding
    size_t offset;
} Layer;

typedef struct {
    Shape shape;
    const FeatureMap *map;
    int stride;      // the width with its padding
    int16_t *rows;   // the feature weights, [rows][stride]
    int16_t *biases; // [stride], straight after the rows
    int16_t *values; // [rows], the classic piece-square table; NULL in YaneuraOu's networks

    // Without layers.
    int16_t *output; // [2][stride]: the mover's perspective, then the other
    int scale, tempo;

    Layer layers[LAYER_COUNT];
    uint8_t *stacks;
    size_t stack_size;
    GameProgress *progress; // NULL unless the rule asks for it

    int fv_scale;         // which divides the output into a value, in which a pawn is worth:
    int pawn;             // 100, or YaneuraOu's 90
    int64_t search_scale; // 1/65536 of the search's unit, for each of the output's
    uint32_t checksum;    // tells these weights from others
    size_t size;          // of the one block that holds all of the above, from `rows` on
} Weights;

// All zero.
bool weights_create(Weights *weights, Shape shape, Error *error);
void weights_destroy(Weights *weights);

static inline bool weights_are_tokins(const Weights *weights) {
    return weights->shape.features <= FEATURES_TOKIN;
}

// A layer's size as files and trainers know it, without padding.
int shape_inputs(Shape shape, int layer);
int shape_outputs(Shape shape, int layer);

// Where the numbers of a file or a trainer lie in memory.
int32_t *weights_layer_biases(const Weights *weights, int stack, int layer);
int8_t *weights_layer_weight(const Weights *weights, int stack, int layer, int output, int input);

typedef struct {
    char text[128];
} ShapeName;

// Such as "HalfKP 256x2-32-32" or "SFNN halfka2 1024-7-64 k3k3".
ShapeName shape_name(Shape shape);
