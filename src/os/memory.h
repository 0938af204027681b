#pragma once

#include "os/base.h"

#include <setjmp.h>

// Small allocations. These never return NULL: when memory is gone they call memory_exhausted.
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_string(const char *string);

// Returns `items`, moved if need be, with room for at least `needed` of them.
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t *capacity, size_t needed,
                                                   size_t size);

// As memory_zeroed, but NULL when memory is gone.
void *memory_try_zeroed(size_t count, size_t size);

// As free(), which code in the library must not call: a pool would then free the block again.
void memory_free(void *block);

// Jumps to the thread's guard. Without one, it ends the program with a message.
_Noreturn void memory_exhausted(void);

typedef struct {
    void *handle;
    size_t size;
    void (*release)(void *handle, size_t size);
} Resource;

// The blocks, files and the like that were acquired under a guard and are still held. Starts as
// {0}.
typedef struct {
    Resource *slots; // a hash table
    size_t slot_count, count;
} ResourcePool;

// Both leave the pool empty. After the second, the resources are their holders' concern alone.
void resource_pool_release(ResourcePool *pool);
void resource_pool_forget(ResourcePool *pool);

// Lets a call into the library survive a lack of memory without a check after every allocation:
// begin a guard, call setjmp on `jump`, and if that returns again, release the pool.
typedef struct MemoryGuard {
    jmp_buf jump;
    ResourcePool *pool;
    bool has_failed;
    struct MemoryGuard *outer;
} MemoryGuard;

// With NULL, the pool is that of the guard around this one, if there is one.
void memory_guard_begin(MemoryGuard *guard, ResourcePool *pool);
void memory_guard_end(MemoryGuard *guard);

// Notes anything but a small allocation in the guard's pool, and returns its handle, which may be
// NULL. Untrack it before it is released.
void *resource_track(Resource resource);
void resource_untrack(const void *handle);

// Large blocks whose size the user chooses: zeroed, page-aligned, on huge pages where the system
// gives them, and NULL when they cannot be had.
void *pages_allocate(size_t bytes);
void pages_free(void *block, size_t bytes);

// Has the system map the block now, which can take many milliseconds, and changes nothing in it.
void pages_touch(void *block, size_t bytes);

// The machine's memory in bytes, or SIZE_MAX if unknown.
size_t pages_installed_bytes(void);
