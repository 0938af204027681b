#include "eval/kernel.h"

#define KERNEL_TARGET
#define VECTOR_BYTES 16
#include "eval/kernel_rows.h"

static bool is_supported(void) {
    return true;
}

static uint32_t activate_view(const int16_t *sums, const int16_t *output, int lanes) {
    uint32_t total = 0;
    for (int i = 0; i < lanes; i++) {
        const int16_t positive = sums[i] < 0 ? 0 : sums[i];
        const int16_t clipped = positive > LANE_UNIT ? LANE_UNIT : positive;
        total += (uint32_t)((int16_t)(clipped * output[i]) * clipped);
    }
    return total;
}

static int32_t activate(const int16_t *ours, const int16_t *theirs, const int16_t *output,
                        int lanes) {
    return (int32_t)(activate_view(ours, output, lanes) +
                     activate_view(theirs, output + lanes, lanes));
}

const Kernel kernel_portable = {"portable", is_supported, replace_two, sum_rows, activate};
