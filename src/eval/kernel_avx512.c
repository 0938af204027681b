#include "eval/kernel.h"
#include "os/cpu.h"

#include <immintrin.h>

#define KERNEL_TARGET __attribute__((target("avx512f,avx512bw")))
#define VECTOR_BYTES 64
#include "eval/kernel_rows.h"

KERNEL_TARGET static inline __m512i weigh(Lanes sums, Lanes output) {
    const __m512i positive = _mm512_max_epi16((__m512i)sums, _mm512_setzero_si512());
    const __m512i clipped = _mm512_min_epi16(positive, _mm512_set1_epi16(LANE_UNIT));
    return _mm512_madd_epi16(_mm512_mullo_epi16(clipped, (__m512i)output), clipped);
}

KERNEL_TARGET static int32_t activate(const int16_t *ours, const int16_t *theirs,
                                      const int16_t *output, int lanes) {
    __m512i total = _mm512_setzero_si512();
    for (int i = 0; i < lanes; i += LANES_IN_VECTOR) {
        total = _mm512_add_epi32(total, weigh(LOAD(ours, i), LOAD(output, i)));
        total = _mm512_add_epi32(total, weigh(LOAD(theirs, i), LOAD(output, lanes + i)));
    }
    // Folded by hand: the library's reduction adds signed integers, which may not wrap.
    total = _mm512_add_epi32(total, _mm512_alignr_epi32(total, total, 8));
    total = _mm512_add_epi32(total, _mm512_alignr_epi32(total, total, 4));
    total = _mm512_add_epi32(total, _mm512_shuffle_epi32(total, _MM_PERM_BADC));
    total = _mm512_add_epi32(total, _mm512_srli_epi64(total, 32));
    return _mm_cvtsi128_si32(_mm512_castsi512_si128(total));
}

const Kernel kernel_avx512 = {"AVX-512", cpu_has_avx512, replace_two, sum_rows, activate};
