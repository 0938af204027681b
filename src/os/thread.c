#include "os/thread.h"

#include "os/clock.h"
#include "os/memory.h"
#include "os/numa.h"

typedef struct {
    void (*run)(void *argument, int index);
    void *argument;
    int index;
    int node; // or NO_GROUP
    bool ran_out_of_memory;
    Thread *thread;
} Share;

static void call_share(void *argument) {
    const Share *share = argument;
    share->run(share->argument, share->index);
}

static void call_share_guarded(void *argument) {
    Share *share = argument;
    MemoryGuard guard;
    memory_guard_begin(&guard, NULL);
    // A program ends at once, without waiting for the other threads.
    if (!guard.outer)
        memory_guard_end(&guard);
    if (setjmp(guard.jump) == 0)
        call_share(share);
    memory_guard_end(&guard);
    share->ran_out_of_memory = guard.has_failed;
}

static void run_in_place(Share *share, void (*call)(void *argument)) {
    if (share->node == NO_GROUP)
        call(share);
    else
        numa_run_on(share->node, call, share);
}

static void run_helper(void *argument) {
    run_in_place(argument, call_share);
}

void thread_run_until(int count, void (*run)(void *argument, int index), void *argument,
                      atomic_bool *halt) {
    Share *shares = memory_zeroed((size_t)count, sizeof *shares);
    NumaLayout layout = count > 1 ? numa_layout() : (NumaLayout){0};
    const bool spreads = numa_spreads(&layout, count);
    for (int i = 0; i < count; i++) {
        shares[i] = (Share){run, argument, i, .node = spreads ? numa_next_node(&layout) : NO_GROUP};
        if (i > 0)
            shares[i].thread = thread_start(run_helper, &shares[i]);
    }
    bool ok = true;
    for (int i = 0; i < count; i++) {
        if (shares[i].thread)
            thread_join(shares[i].thread);
        else if (ok)
            run_in_place(&shares[i], call_share_guarded);
        ok = ok && !shares[i].ran_out_of_memory;
        if (!ok)
            atomic_store(halt, true);
    }
    memory_free(shares);
    if (!ok)
        memory_exhausted();
}

bool thread_team_is_spread(int count) {
    const NumaLayout layout = numa_layout();
    return numa_spreads(&layout, count);
}

void thread_run_all(int count, void (*run)(void *argument, int index), void *argument) {
    atomic_bool halt = false;
    thread_run_until(count, run, argument, &halt);
}

void thread_once(atomic_int *state, void (*run)(void)) {
    enum { WAITING, RUNNING, DONE };
    int expected = WAITING;
    if (atomic_load(state) == WAITING &&
        atomic_compare_exchange_strong(state, &expected, RUNNING)) {
        run();
        atomic_store(state, DONE);
    }
    while (atomic_load(state) != DONE)
        clock_sleep(1);
}
