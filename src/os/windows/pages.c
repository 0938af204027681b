#include "os/memory.h"

#include <windows.h>

// Large pages need a privilege that accounts lack by default, so none are asked for.
void *pages_allocate(size_t bytes) {
    if (bytes == 0 || bytes > pages_installed_bytes())
        return NULL;
    void *block = VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    return resource_track((Resource){block, bytes, pages_free});
}

void pages_free(void *block, size_t bytes) {
    (void)bytes;
    resource_untrack(block);
    if (block)
        VirtualFree(block, 0, MEM_RELEASE);
}

size_t pages_installed_bytes(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? (size_t)status.ullTotalPhys : SIZE_MAX;
}
