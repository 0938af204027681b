#include "os/numa.h"

#include "os/thread.h"

#include <sched.h>
#include <stdio.h>
#include <unistd.h>

#ifdef __linux__

#define NODE_FOLDER "/sys/devices/system/node/node%d"

static NumaLayout layout;
static cpu_set_t node_processors[MAX_GROUPS];

static void add_node(int number, const cpu_set_t *allowed) {
    char path[80];
    snprintf(path, sizeof path, NODE_FOLDER, number);
    if (access(path, F_OK) != 0)
        return;
    cpu_set_t *processors = &node_processors[layout.count];
    for (int i = 0; i < CPU_SETSIZE; i++) {
        if (!CPU_ISSET(i, allowed))
            continue;
        snprintf(path, sizeof path, NODE_FOLDER "/cpu%d", number, i);
        if (access(path, F_OK) == 0)
            CPU_SET(i, processors);
    }
    if (CPU_COUNT(processors) > 0)
        layout.nodes[layout.count++].processors = CPU_COUNT(processors);
}

static void find_nodes(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0)
        for (int number = 0; number < MAX_GROUPS; number++)
            add_node(number, &allowed);
}

NumaLayout numa_layout(void) {
    static atomic_int state;
    thread_once(&state, find_nodes);
    return layout;
}

void numa_run_on(int node, void (*run)(void *argument), void *argument) {
    cpu_set_t before;
    const bool moved = sched_getaffinity(0, sizeof before, &before) == 0 &&
                       sched_setaffinity(0, sizeof before, &node_processors[node]) == 0;
    run(argument);
    if (moved)
        sched_setaffinity(0, sizeof before, &before);
}

#else

NumaLayout numa_layout(void) {
    return (NumaLayout){0};
}

void numa_run_on(int node, void (*run)(void *argument), void *argument) {
    (void)node;
    run(argument);
}

#endif
