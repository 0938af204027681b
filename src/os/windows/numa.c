#include "os/numa.h"

#include "os/thread.h"

#include <windows.h>

// A thread can keep only to processors of one group, so a node that spans groups counts as several.
static NumaLayout layout;
static GROUP_AFFINITY node_processors[MAX_GROUPS];
static USHORT node_numbers[MAX_GROUPS];

static void add_processor(PROCESSOR_NUMBER processor) {
    USHORT number;
    if (!GetNumaProcessorNodeEx(&processor, &number))
        return;
    int node = 0;
    while (node < layout.count &&
           (node_numbers[node] != number || node_processors[node].Group != processor.Group))
        node++;
    if (node == MAX_GROUPS)
        return;
    layout.count = max_int(layout.count, node + 1);
    layout.nodes[node].processors++;
    node_numbers[node] = number;
    node_processors[node].Group = processor.Group;
    node_processors[node].Mask |= (KAFFINITY)1 << processor.Number;
}

static void find_nodes(void) {
    const WORD groups = GetActiveProcessorGroupCount();
    DWORD_PTR allowed;
    DWORD_PTR present;
    if (groups > 1 || !GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present))
        allowed = ~(DWORD_PTR)0;
    for (WORD group = 0; group < groups; group++)
        for (DWORD i = 0; i < GetActiveProcessorCount(group); i++)
            if (allowed >> i & 1)
                add_processor((PROCESSOR_NUMBER){.Group = group, .Number = (BYTE)i});
}

NumaLayout numa_layout(void) {
    static atomic_int state;
    thread_once(&state, find_nodes);
    return layout;
}

void numa_run_on(int node, void (*run)(void *argument), void *argument) {
    GROUP_AFFINITY before;
    const bool moved = SetThreadGroupAffinity(GetCurrentThread(), &node_processors[node], &before);
    run(argument);
    if (moved)
        SetThreadGroupAffinity(GetCurrentThread(), &before, NULL);
}
