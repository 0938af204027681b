// Finds the shape of an nn.bin, which the file does not state, and where its parts lie.
#pragma once

#include "eval/weights.h"

#include <stdio.h>

// `size` bytes from `start`.
typedef struct {
    uint64_t start, size;
} FileSpan;

typedef struct {
    Shape shape;
    bool is_compressed; // the next two, as LEB128
    FileSpan biases, rows;
    uint64_t progress_start; // 0 unless the file holds progress weights
    uint64_t stacks_start;
} NnLayout;

// A layer's rows are padded to a multiple of 32 inputs.
static inline int nn_padded(int inputs) {
    return (inputs + 31) / 32 * 32;
}

// The size of a stack in the file, with the hash before it.
uint64_t nn_stack_size(Shape shape);

bool nn_layout_find(NnLayout *layout, FILE *file, const char *architecture, bool has_progress_file,
                    Error *error);
