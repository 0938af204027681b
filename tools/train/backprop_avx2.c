#define KERNEL_TARGET __attribute__((target("avx2,fma,bmi,popcnt")))
#define VECTOR_BYTES 32
#include "train/backprop_body.h"

const FloatKernel float_kernel_avx2 = FLOAT_KERNEL;
