#include "eval/kernel.h"
#include "os/cpu.h"

#include <immintrin.h>

#define KERNEL_TARGET __attribute__((target("avx2,popcnt")))
#define VECTOR_BYTES 32
#include "eval/kernel_body.h"

KERNEL_INLINE Shorts clip(Shorts numbers, int16_t top) {
    return (Shorts)_mm256_min_epi16(_mm256_max_epi16((__m256i)numbers, _mm256_setzero_si256()),
                                    _mm256_set1_epi16(top));
}

KERNEL_INLINE Bytes pack(Shorts low, Shorts high) {
    return (Bytes)_mm256_permute4x64_epi64(_mm256_packus_epi16((__m256i)low, (__m256i)high),
                                           _MM_SHUFFLE(3, 1, 2, 0));
}

KERNEL_INLINE Sums add_short_products(Sums sums, Shorts a, Shorts b) {
    return sums + (Sums)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

// Two products of an input below 128 never saturate.
KERNEL_INLINE Sums add_byte_products(Sums sums, Bytes inputs, Bytes weights) {
    return add_short_products(sums, (Shorts)_mm256_maddubs_epi16((__m256i)inputs, (__m256i)weights),
                              (Shorts){0} + 1);
}

KERNEL_INLINE int list_active(const Quad *quads, int count, int32_t *active) {
    // For each mask of four bits, the places of those that are set.
    static const _Alignas(16) int32_t places[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    __m128i first_number = _mm_setzero_si128();
    int total = 0;
    for (int first = 0; first < count; first += SUMS) {
        const __m256i some = _mm256_load_si256((const __m256i *)(quads + first));
        const int mask =
            _mm256_movemask_ps((__m256)_mm256_cmpgt_epi32(some, _mm256_setzero_si256()));
        UNROLLED for (int shift = 0; shift < SUMS; shift += 4) {
            const int four = mask >> shift & 15;
            _mm_storeu_si128((__m128i *)(active + total),
                             _mm_add_epi32(first_number, *(const __m128i *)places[four]));
            total += __builtin_popcount((unsigned)four);
            first_number = _mm_add_epi32(first_number, _mm_set1_epi32(4));
        }
    }
    return total;
}

const Kernel kernel_avx2 = {"AVX2", cpu_has_avx2, update, propagate};
