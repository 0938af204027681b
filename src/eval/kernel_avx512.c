#include "eval/kernel.h"
#include "os/cpu.h"

#include <immintrin.h>

#define KERNEL_TARGET __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni,popcnt")))
#define VECTOR_BYTES 64
#include "eval/kernel_body.h"

KERNEL_INLINE Shorts clip(Shorts numbers, int16_t top) {
    return (Shorts)_mm512_min_epi16(_mm512_max_epi16((__m512i)numbers, _mm512_setzero_si512()),
                                    _mm512_set1_epi16(top));
}

KERNEL_INLINE Bytes pack(Shorts low, Shorts high) {
    return (Bytes)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                           _mm512_packus_epi16((__m512i)low, (__m512i)high));
}

KERNEL_INLINE Sums add_byte_products(Sums sums, Bytes inputs, Bytes weights) {
    return (Sums)_mm512_dpbusd_epi32((__m512i)sums, (__m512i)inputs, (__m512i)weights);
}

KERNEL_INLINE Sums add_short_products(Sums sums, Shorts a, Shorts b) {
    return sums + (Sums)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

KERNEL_INLINE int list_active(const Quad *quads, int count, int32_t *active) {
    Sums numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    int total = 0;
    for (int first = 0; first < count; first += SUMS, numbers += SUMS) {
        const __m512i some = _mm512_load_si512(quads + first);
        const __mmask16 mask = _mm512_test_epi32_mask(some, some);
        _mm512_storeu_si512(active + total, _mm512_maskz_compress_epi32(mask, (__m512i)numbers));
        total += __builtin_popcount(mask);
    }
    return total;
}

const Kernel kernel_avx512 = {"AVX-512", cpu_has_avx512_vnni, update, propagate};
