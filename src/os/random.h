// Seeded random numbers (SplitMix64), the same on every machine.
#pragma once

#include "os/base.h"

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

// One of many unrelated sequences from the same seed.
static inline Random random_stream(uint64_t seed, uint64_t stream) {
    Random random = {seed};
    random.state = random_next(&random) ^ stream;
    return (Random){random_next(&random)};
}

static inline uint64_t random_below(Random *random, uint64_t bound) {
    return (uint64_t)(((Uint128)random_next(random) * bound) >> 64);
}

// In [0, 1).
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}
