// On a machine with several sockets, each NUMA node has memory of its own, and a page lives on the
// node that first touched it. A thread that keeps to one node therefore stays near its memory.
#pragma once

#include "os/base.h"
#include "os/groups.h"

// The nodes on which this process may run. There are none if the system does not tell.
typedef struct {
    ProcessorGroup nodes[MAX_GROUPS];
    int count;
} NumaLayout;

NumaLayout numa_layout(void);

// Whether a team of so many threads is better spread over the nodes than left to the system. A
// small one is not: it may be one of many programs, and the system sees them all. Half of a node's
// processors are taken to be the second threads of its cores.
static inline bool numa_spreads(const NumaLayout *layout, int threads) {
    int largest = 0;
    for (int i = 0; i < layout->count; i++)
        largest = max_int(largest, layout->nodes[i].processors);
    return layout->count > 1 && threads > max_int(largest / 2, 1);
}

// The node for a team's next thread. From a fresh layout, the same thread always gets the same
// node.
static inline int numa_next_node(NumaLayout *layout) {
    const int node = group_with_most_room(layout->nodes, layout->count, 0);
    layout->nodes[node].threads++;
    return node;
}

// Calls `run` on this thread, which keeps to the node's processors meanwhile.
void numa_run_on(int node, void (*run)(void *argument), void *argument);
