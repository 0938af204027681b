#include "os/memory.h"

#include "os/thread.h"

#include <windows.h>

static size_t large_page_size; // 0 unless the account may lock pages in memory

static void ask_for_large_pages(void) {
    HANDLE token;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &token))
        return;
    TOKEN_PRIVILEGES wanted = {1, {{.Attributes = SE_PRIVILEGE_ENABLED}}};
    // The adjustment also succeeds for a privilege that the account lacks, but leaves an error.
    if (LookupPrivilegeValueW(NULL, L"SeLockMemoryPrivilege", &wanted.Privileges[0].Luid) &&
        AdjustTokenPrivileges(token, FALSE, &wanted, 0, NULL, NULL) &&
        GetLastError() == ERROR_SUCCESS)
        large_page_size = GetLargePageMinimum();
    CloseHandle(token);
}

// Large pages can never be swapped out, so only the big blocks get them: weights and hash tables.
static void *allocate_large(size_t bytes) {
    enum { SMALLEST_BLOCK = 16 << 20 };
    static atomic_int state;
    if (bytes < SMALLEST_BLOCK)
        return NULL;
    thread_once(&state, ask_for_large_pages);
    const size_t page = large_page_size;
    return page ? VirtualAlloc(NULL, (bytes + page - 1) / page * page,
                               MEM_RESERVE | MEM_COMMIT | MEM_LARGE_PAGES, PAGE_READWRITE)
                : NULL;
}

void *pages_allocate(size_t bytes) {
    if (bytes == 0 || bytes > pages_installed_bytes())
        return NULL;
    void *block = allocate_large(bytes);
    if (!block)
        block = VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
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
