// The weights, in memory and as a file. eval/README.md gives the format.
#pragma once

#include "eval/feature.h"

enum {
    LANE_STEP = 32, // the number of lanes is a multiple of this, and may be 0
    MAX_LANES = 1024,
    MAX_SCALE = 10000,
    MAX_TEMPO = 10000,
    WEIGHTS_VERSION = 1,
    // How the stored integers stand for real numbers.
    VALUE_UNIT = 8,    // of a centipawn
    LANE_UNIT = 255,   // which is also where the activation clips
    OUTPUT_UNIT = 64,  // of `scale` centipawns
    OUTPUT_LIMIT = 127 // so that an activation times a weight fits sixteen bits
};

typedef struct {
    int features; // that the file holds: PLAIN_FEATURE_COUNT, with the rest zero, or FEATURE_COUNT
    int lanes;
    int scale;
    int tempo;         // centipawns for the side to move
    uint32_t checksum; // of the file that they came from
    int16_t *rows;     // [FEATURE_COUNT][lanes]
    int16_t *biases;   // [lanes]
    int16_t *output;   // [2][lanes]: the mover's view, then the other
    int16_t *values;   // [FEATURE_COUNT], the classic piece-square table
} Weights;

// All zero.
bool weights_create(Weights *weights, int lanes, Error *error);
void weights_destroy(Weights *weights);

bool weights_have_magic(const uint8_t *bytes, size_t size);
bool weights_parse(Weights *weights, const uint8_t *bytes, size_t size, Error *error);
bool weights_load(Weights *weights, const char *path, Error *error);
bool weights_save(const Weights *weights, const char *path, Error *error);

// The weights that are compiled in.
bool weights_load_default(Weights *weights, Error *error);
