#include "os/cpu.h"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#ifdef __x86_64__
#define X86_HAS(feature) __builtin_cpu_supports(feature)
#else
#define X86_HAS(feature) false
#endif

bool cpu_has_avx2(void) {
    return X86_HAS("avx2");
}

bool cpu_has_fma(void) {
    return X86_HAS("fma");
}

bool cpu_has_avx512(void) {
    const bool has_bytes = X86_HAS("avx512bw");
    return has_bytes && X86_HAS("avx512vl");
}

bool cpu_has_avx512_vnni(void) {
    return cpu_has_avx512() && X86_HAS("avx512vnni");
}

bool cpu_has_neon_dot_product(void) {
#if defined(__aarch64__) && defined(__linux__)
    return getauxval(AT_HWCAP) & HWCAP_ASIMDDP;
#elif defined(__ARM_FEATURE_DOTPROD)
    return true;
#else
    return false;
#endif
}
