#include "os/memory.h"

#include "os/translation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local MemoryGuard *innermost;

void memory_guard_begin(MemoryGuard *guard, ResourcePool *pool) {
    guard->pool = pool || !innermost ? pool : innermost->pool;
    guard->has_failed = false;
    guard->outer = innermost;
    innermost = guard;
}

void memory_guard_end(MemoryGuard *guard) {
    innermost = guard->outer;
}

void memory_exhausted(void) {
    if (innermost) {
        innermost->has_failed = true;
        longjmp(innermost->jump, 1);
    }
    fputs(tr("out of memory\n"), stderr);
    exit(1);
}

// The handle's slot, or the empty one that it would take.
static Resource *slot_of(const ResourcePool *pool, const void *handle) {
    size_t at = (size_t)((uintptr_t)handle * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    while (pool->slots[at %= pool->slot_count].handle && pool->slots[at].handle != handle)
        at++;
    return &pool->slots[at];
}

static bool make_room(ResourcePool *pool) {
    if (2 * pool->count < pool->slot_count)
        return true;
    ResourcePool larger = {.slot_count = 4 * pool->count + 16, .count = pool->count};
    larger.slots = calloc(larger.slot_count, sizeof(Resource));
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < pool->slot_count; i++)
        if (pool->slots[i].handle)
            *slot_of(&larger, pool->slots[i].handle) = pool->slots[i];
    free(pool->slots);
    *pool = larger;
    return true;
}

void *resource_track(Resource resource) {
    ResourcePool *pool = innermost ? innermost->pool : NULL;
    if (!pool || !resource.handle)
        return resource.handle;
    if (!make_room(pool)) {
        resource.release(resource.handle, resource.size);
        memory_exhausted();
    }
    *slot_of(pool, resource.handle) = resource;
    pool->count++;
    return resource.handle;
}

// Whether the handle was in the pool.
static bool take_out(const void *handle) {
    ResourcePool *pool = innermost ? innermost->pool : NULL;
    Resource *slot = pool && pool->count > 0 && handle ? slot_of(pool, handle) : NULL;
    if (!slot || !slot->handle)
        return false;
    slot->handle = NULL;
    pool->count--;
    // Those that were pushed past the slot must still be found.
    for (size_t at = (size_t)(slot - pool->slots) + 1; pool->slots[at %= pool->slot_count].handle;
         at++) {
        const Resource moved = pool->slots[at];
        pool->slots[at].handle = NULL;
        *slot_of(pool, moved.handle) = moved;
    }
    return true;
}

void resource_untrack(const void *handle) {
    take_out(handle);
}

void resource_pool_release(ResourcePool *pool) {
    const ResourcePool held = *pool;
    *pool = (ResourcePool){0};
    for (size_t i = 0; i < held.slot_count; i++)
        if (held.slots[i].handle)
            held.slots[i].release(held.slots[i].handle, held.slots[i].size);
    free(held.slots);
}

void resource_pool_forget(ResourcePool *pool) {
    free(pool->slots);
    *pool = (ResourcePool){0};
}

static void release_block(void *block, size_t size) {
    (void)size;
    free(block);
}

void *memory_try_zeroed(size_t count, size_t size) {
    return resource_track((Resource){calloc(count ? count : 1, size), 0, release_block});
}

void *memory_zeroed(size_t count, size_t size) {
    void *block = memory_try_zeroed(count, size);
    if (!block)
        memory_exhausted();
    return block;
}

// A block from before the guard belongs to something that outlasts it, wherever the block moves.
void *memory_resize(void *block, size_t count, size_t size) {
    const bool is_tracked = !block || take_out(block);
    size_t bytes;
    const bool overflows = __builtin_mul_overflow(count, size, &bytes);
    void *moved = overflows ? NULL : realloc(block, bytes ? bytes : 1);
    if (is_tracked)
        resource_track((Resource){moved ? moved : block, 0, release_block});
    if (!moved)
        memory_exhausted();
    return moved;
}

void memory_free(void *block) {
    take_out(block);
    free(block);
}

char *memory_copy_string(const char *string) {
    const size_t size = strlen(string) + 1;
    return memcpy(memory_resize(NULL, size, 1), string, size);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity)
        return items;
    const size_t larger = needed + needed / 2 + 16;
    items = memory_resize(items, larger, size);
    *capacity = larger;
    return items;
}

void pages_touch(void *block, size_t bytes) {
    enum { SMALLEST_PAGE = 4096 };
    volatile char *start = block;
    for (size_t at = 0; at < bytes; at += SMALLEST_PAGE) {
        const char kept = start[at];
        start[at] = kept;
    }
}
