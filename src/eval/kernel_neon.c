#include "eval/kernel.h"
#include "os/cpu.h"

#include <arm_neon.h>

#ifdef __clang__
#define KERNEL_TARGET __attribute__((target("dotprod")))
#else
#define KERNEL_TARGET __attribute__((target("arch=armv8.2-a+dotprod")))
#endif
#define VECTOR_BYTES 16
#include "eval/kernel_body.h"

KERNEL_INLINE Shorts clip(Shorts numbers, int16_t top) {
    return (Shorts)vminq_s16(vmaxq_s16((int16x8_t)numbers, vdupq_n_s16(0)), vdupq_n_s16(top));
}

KERNEL_INLINE Bytes pack(Shorts low, Shorts high) {
    return (Bytes)vuzp1q_u8((uint8x16_t)low, (uint8x16_t)high);
}

// Some compilers have the intrinsic only if the whole program may use it.
KERNEL_INLINE Sums add_byte_products(Sums sums, Bytes inputs, Bytes weights) {
    __asm__("sdot %0.4s, %1.16b, %2.16b" : "+w"(sums) : "w"(inputs), "w"(weights));
    return sums;
}

KERNEL_INLINE Sums add_short_products(Sums sums, Shorts a, Shorts b) {
    return sums + (Sums)vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)) +
           (Sums)vmull_high_s16((int16x8_t)a, (int16x8_t)b);
}

KERNEL_INLINE int list_active(const Quad *quads, int count, int32_t *active) {
    return list_active_one_by_one(quads, count, active);
}

const Kernel kernel_neon = {"NEON", cpu_has_neon_dot_product, update, propagate};
