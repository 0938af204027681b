#include "train/backprop.h"

#include "os/cpu.h"

#define KERNEL_TARGET
#define VECTOR_BYTES 16
#include "train/backprop_body.h"

extern const FloatKernel float_kernel_avx2, float_kernel_avx512;

const FloatKernel *float_kernel(void) {
    static const FloatKernel portable = FLOAT_KERNEL;
#ifdef __x86_64__
    if (cpu_has_avx512())
        return &float_kernel_avx512;
    if (cpu_has_avx2() && cpu_has_fma())
        return &float_kernel_avx2;
#endif
    return &portable;
}

BatchLoss backprop(const Model *model, const Batch *batch, Model *gradient) {
    return float_kernel()->backprop(model, batch, gradient);
}
