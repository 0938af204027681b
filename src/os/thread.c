#include "os/thread.h"

#include "os/clock.h"
#include "os/memory.h"

typedef struct {
    void (*run)(void *argument, int index);
    void *argument;
    int index;
    Thread *thread;
} Share;

static void run_share(void *argument) {
    const Share *share = argument;
    share->run(share->argument, share->index);
}

// False if memory ran out.
static bool try_share(Share *share) {
    MemoryGuard guard;
    memory_guard_begin(&guard, NULL);
    // A program ends at once, without waiting for the other threads.
    if (!guard.outer)
        memory_guard_end(&guard);
    if (setjmp(guard.jump) == 0)
        run_share(share);
    memory_guard_end(&guard);
    return !guard.has_failed;
}

void thread_run_until(int count, void (*run)(void *argument, int index), void *argument,
                      atomic_bool *halt) {
    Share *shares = memory_zeroed((size_t)count, sizeof *shares);
    for (int i = 0; i < count; i++) {
        shares[i] = (Share){run, argument, i, NULL};
        if (i > 0)
            shares[i].thread = thread_start(run_share, &shares[i]);
    }
    bool ok = true;
    for (int i = 0; i < count; i++) {
        if (shares[i].thread)
            thread_join(shares[i].thread);
        else
            ok = ok && try_share(&shares[i]);
        if (!ok)
            atomic_store(halt, true);
    }
    memory_free(shares);
    if (!ok)
        memory_exhausted();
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
