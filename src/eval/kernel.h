// The arithmetic on lanes, once for each instruction set. All kernels give the same bits: sums
// wrap, so their order does not matter. Arrays start on cache lines.
#pragma once

#include "eval/weights.h"

typedef struct {
    const char *name;
    bool (*is_supported)(void);

    // out = in + added - removed, with two rows of each
    void (*replace_two)(int16_t *out, const int16_t *in, const int16_t *const added[2],
                        const int16_t *const removed[2], int lanes);
    // out = the sum of one or more rows
    void (*sum_rows)(int16_t *out, const int16_t *const *rows, int count, int lanes);
    // The sum over both views of clip(lane, 0, LANE_UNIT) squared, times its output weight.
    int32_t (*activate)(const int16_t *ours, const int16_t *theirs, const int16_t *output,
                        int lanes);
} Kernel;

extern const Kernel kernel_portable, kernel_avx2, kernel_avx512, kernel_neon;

// The kernels that this processor runs, fastest first, then NULL. The portable one is the last.
const Kernel *kernel_supported(int index);
