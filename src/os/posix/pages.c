#include "os/memory.h"

#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

static size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

// A block that nearly fills a huge page is given the whole of it.
static size_t mapped_size(size_t bytes) {
    return round_up(bytes, bytes > HUGE_PAGE / 2 ? HUGE_PAGE : (size_t)sysconf(_SC_PAGESIZE));
}

void *pages_allocate(size_t bytes) {
    if (bytes == 0 || bytes > pages_installed_bytes())
        return NULL;
    // Huge pages need an aligned address: map one page too many, and give back both ends.
    const size_t size = mapped_size(bytes);
    char *wide =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED) // NOLINT(performance-no-int-to-ptr): the system's own constant
        return NULL;
    const size_t lead = round_up((uintptr_t)wide, HUGE_PAGE) - (uintptr_t)wide;
    if (lead > 0)
        munmap(wide, lead);
    munmap(wide + lead + size, HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
    madvise(wide + lead, size, MADV_HUGEPAGE);
#endif
    return resource_track((Resource){wide + lead, bytes, pages_free});
}

void pages_free(void *block, size_t bytes) {
    resource_untrack(block);
    if (block)
        munmap(block, mapped_size(bytes));
}

size_t pages_installed_bytes(void) {
    const long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX;
}
