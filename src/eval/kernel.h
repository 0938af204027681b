// A network's arithmetic, once for each instruction set. All kernels give the same bits: sums wrap,
// so their order does not matter. Accumulators start on cache lines.
#pragma once

#include "eval/weights.h"

typedef struct {
    const char *name;
    bool (*is_supported)(void);

    // out = in + the added rows - the removed rows
    void (*update)(const Weights *weights, const RowDifference *rows, const int16_t *in,
                   int16_t *out);
    // From the accumulators to the last sum.
    int32_t (*propagate)(const Weights *weights, int stack, const int16_t *ours,
                         const int16_t *theirs);
} Kernel;

extern const Kernel kernel_portable, kernel_avx2, kernel_avx512, kernel_neon;

// The kernels that this processor runs, fastest first, then NULL. The portable one is the last.
const Kernel *kernel_supported(int index);
