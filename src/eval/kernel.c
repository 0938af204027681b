#include "eval/kernel.h"

static const Kernel *const kernels[] = {
#ifdef __x86_64__
    &kernel_avx512,
    &kernel_avx2,
#elif defined(__aarch64__)
    &kernel_neon,
#endif
    &kernel_portable,
};

const Kernel *kernel_supported(int index) {
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        if (kernels[i]->is_supported() && index-- == 0)
            return kernels[i];
    return NULL;
}
