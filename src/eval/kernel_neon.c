#include "eval/kernel.h"

#include <arm_neon.h>

#define KERNEL_TARGET
#define VECTOR_BYTES 16
#include "eval/kernel_rows.h"

// Every aarch64 processor has NEON.
static bool is_supported(void) {
    return true;
}

// Each half of a vector has a total of its own, so that no multiplication waits for the last.
static inline int32x4x2_t weigh(int32x4x2_t totals, Lanes sums, Lanes output) {
    const int16x8_t positive = vmaxq_s16((int16x8_t)sums, vdupq_n_s16(0));
    const int16x8_t clipped = vminq_s16(positive, vdupq_n_s16(LANE_UNIT));
    const int16x8_t weighed = (int16x8_t)((Lanes)clipped * output);
    return (int32x4x2_t){{vmlal_s16(totals.val[0], vget_low_s16(weighed), vget_low_s16(clipped)),
                          vmlal_high_s16(totals.val[1], weighed, clipped)}};
}

static uint32x4_t fold(int32x4x2_t totals) {
    return vaddq_u32((uint32x4_t)totals.val[0], (uint32x4_t)totals.val[1]);
}

static int32_t activate(const int16_t *ours, const int16_t *theirs, const int16_t *output,
                        int lanes) {
    int32x4x2_t our_totals = {{vdupq_n_s32(0), vdupq_n_s32(0)}};
    int32x4x2_t their_totals = our_totals;
    for (int i = 0; i < lanes; i += LANES_IN_VECTOR) {
        our_totals = weigh(our_totals, LOAD(ours, i), LOAD(output, i));
        their_totals = weigh(their_totals, LOAD(theirs, i), LOAD(output, lanes + i));
    }
    return (int32_t)vaddvq_u32(vaddq_u32(fold(our_totals), fold(their_totals)));
}

const Kernel kernel_neon = {"NEON", is_supported, replace_two, sum_rows, activate};
