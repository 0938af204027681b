#include "os/cpu.h"

#ifdef __x86_64__
#define X86_HAS(feature) __builtin_cpu_supports(feature)
#else
#define X86_HAS(feature) false
#endif

bool cpu_has_avx2(void) {
    return X86_HAS("avx2");
}

bool cpu_has_avx512(void) {
    return X86_HAS("avx512bw");
}
