#include "eval/kernel.h"
#include "os/cpu.h"

#include <immintrin.h>

#define KERNEL_TARGET __attribute__((target("avx2")))
#define VECTOR_BYTES 32
#include "eval/kernel_rows.h"

KERNEL_TARGET static inline __m256i weigh(Lanes sums, Lanes output) {
    const __m256i positive = _mm256_max_epi16((__m256i)sums, _mm256_setzero_si256());
    const __m256i clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(LANE_UNIT));
    return _mm256_madd_epi16(_mm256_mullo_epi16(clipped, (__m256i)output), clipped);
}

KERNEL_TARGET static int32_t activate(const int16_t *ours, const int16_t *theirs,
                                      const int16_t *output, int lanes) {
    __m256i total = _mm256_setzero_si256();
    for (int i = 0; i < lanes; i += LANES_IN_VECTOR) {
        total = _mm256_add_epi32(total, weigh(LOAD(ours, i), LOAD(output, i)));
        total = _mm256_add_epi32(total, weigh(LOAD(theirs, i), LOAD(output, lanes + i)));
    }
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_srli_epi64(half, 32)));
}

const Kernel kernel_avx2 = {"AVX2", cpu_has_avx2, replace_two, sum_rows, activate};
