#include "os/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void memory_exhausted(void) {
    fputs("out of memory\n", stderr);
    exit(1);
}

static void *or_exit(void *block) {
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_zeroed(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes;
    const bool overflows = __builtin_mul_overflow(count, size, &bytes);
    return or_exit(overflows ? NULL : realloc(block, bytes ? bytes : 1));
}

char *memory_copy_string(const char *string) {
    const size_t size = strlen(string) + 1;
    return memcpy(memory_resize(NULL, size, 1), string, size);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    *capacity = needed + needed / 2 + 16;
    return memory_resize(items, *capacity, size);
}

void pages_touch(void *block, size_t bytes) {
    enum { SMALLEST_PAGE = 4096 };
    volatile char *start = block;
    for (size_t at = 0; at < bytes; at += SMALLEST_PAGE) {
        const char kept = start[at];
        start[at] = kept;
    }
}
