// Sharing threads out among groups of processors: NUMA nodes, or the processor groups of Windows.
#pragma once

enum { MAX_GROUPS = 64, NO_GROUP = -1 };

typedef struct {
    int processors, threads;
} ProcessorGroup;

// The group with the fewest threads for its size. Ties go to the first from `home` on, so that
// many small programs do not all crowd into the same one.
static inline int group_with_most_room(const ProcessorGroup *groups, int count, int home) {
    int best = home;
    for (int i = 1; i < count; i++) {
        const int next = (home + i) % count;
        if ((groups[next].threads + 1) * groups[best].processors <
            (groups[best].threads + 1) * groups[next].processors)
            best = next;
    }
    return best;
}
