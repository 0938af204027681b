// Tokin's own weights file. eval/README.md gives the format.
#pragma once

#include "eval/weights.h"

#include <stdio.h>

enum {
    TOKIN_HEADER_SIZE = 32,
    TOKIN_WIDTH_STEP = 32,
    TOKIN_MAX_WIDTH = 1024,
    TOKIN_MAX_HIDDEN = 64,
    MAX_SCALE = 10000,
    MAX_TEMPO = 10000,
};

// The shape that has these sizes. Without hidden layers, both of those are 0.
Shape own_shape(FeatureSet features, int width, int first_hidden, int second_hidden);

// Version 1 has no hidden layers, and is still written for weights without them.
int own_format_version(Shape shape);

bool own_format_has_magic(const uint8_t *bytes, size_t size);

// `start` holds what has been read of the file: its header, if it is that long.
bool own_format_read(Weights *weights, const uint8_t *start, size_t size, FILE *file, Error *error);

bool weights_parse(Weights *weights, const uint8_t *bytes, size_t size, Error *error);

// They must be Tokin's.
bool weights_save(const Weights *weights, const char *path, Error *error);
