#pragma once

#include "os/base.h"

// Small allocations. These never return NULL: when memory is gone they end the program with a
// message. Release with free().
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_string(const char *string);

_Noreturn void memory_exhausted(void);

// Returns `items`, moved if need be, with room for at least `needed` of them.
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t *capacity, size_t needed,
                                                   size_t size);

// Large blocks whose size the user chooses: zeroed, page-aligned, on huge pages where the system
// gives them, and NULL when they cannot be had.
void *pages_allocate(size_t bytes);
void pages_free(void *block, size_t bytes);

// Has the system map the block now, which can take many milliseconds, and changes nothing in it.
void pages_touch(void *block, size_t bytes);

// The machine's memory in bytes, or SIZE_MAX if unknown.
size_t pages_installed_bytes(void);
