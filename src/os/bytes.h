// Little-endian fields and the checksum of our binary files.
#pragma once

#include "os/base.h"

#include <string.h>

static inline uint64_t bytes_get(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    memcpy(&value, bytes, (size_t)size);
    return value;
}

static inline void bytes_put(uint8_t *bytes, int size, uint64_t value) {
    memcpy(bytes, &value, (size_t)size);
}

// 32-bit FNV-1a.
static inline uint32_t bytes_checksum(const uint8_t *bytes, size_t size) {
    uint32_t sum = 0x811c9dc5;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ bytes[i]) * 0x01000193;
    return sum;
}
