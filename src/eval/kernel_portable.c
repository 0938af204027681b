#include "eval/kernel.h"

#define KERNEL_TARGET
#define VECTOR_BYTES 16
#include "eval/kernel_body.h"

typedef int16_t SignedShorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t SignedSums __attribute__((vector_size(VECTOR_BYTES)));

KERNEL_INLINE Shorts clip(Shorts numbers, int16_t top) {
    const SignedShorts positive = (SignedShorts)numbers & ((SignedShorts)numbers > 0);
    return (Shorts)(positive - ((positive - top) & (positive > top)));
}

KERNEL_INLINE Bytes pack(Shorts low, Shorts high) {
    Bytes bytes;
    for (int i = 0; i < SHORTS; i++) {
        bytes[i] = (uint8_t)low[i];
        bytes[SHORTS + i] = (uint8_t)high[i];
    }
    return bytes;
}

KERNEL_INLINE Sums add_pairs(Sums sums, Shorts terms) {
    return sums + (Sums)((SignedSums)((Sums)terms << 16) >> 16) + (Sums)((SignedSums)terms >> 16);
}

KERNEL_INLINE Sums add_byte_products(Sums sums, Bytes inputs, Bytes weights) {
    const Shorts even = (Shorts)((SignedShorts)((Shorts)weights << 8) >> 8);
    const Shorts odd = (Shorts)((SignedShorts)weights >> 8);
    return add_pairs(sums, ((Shorts)inputs & 0xff) * even + ((Shorts)inputs >> 8) * odd);
}

KERNEL_INLINE Sums add_short_products(Sums sums, Shorts a, Shorts b) {
    for (int i = 0; i < SHORTS; i++)
        sums[i % SUMS] += (uint32_t)((int16_t)a[i] * (int16_t)b[i]);
    return sums;
}

KERNEL_INLINE int list_active(const Quad *quads, int count, int32_t *active) {
    return list_active_one_by_one(quads, count, active);
}

static bool is_supported(void) {
    return true;
}

const Kernel kernel_portable = {"portable", is_supported, update, propagate};
