#define KERNEL_TARGET __attribute__((target("avx512f,avx512bw,avx512vl,fma,bmi,popcnt")))
#define VECTOR_BYTES 64
#include "train/backprop_body.h"

const FloatKernel float_kernel_avx512 = FLOAT_KERNEL;
