#include "os/thread.h"

#include "os/clock.h"
#include "os/memory.h"

#include <stdlib.h>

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

void thread_run_all(int count, void (*run)(void *argument, int index), void *argument) {
    Share *shares = memory_zeroed((size_t)count, sizeof *shares);
    for (int i = 0; i < count; i++) {
        shares[i] = (Share){run, argument, i, NULL};
        if (i > 0)
            shares[i].thread = thread_start(run_share, &shares[i]);
    }
    for (int i = 0; i < count; i++) {
        if (shares[i].thread)
            thread_join(shares[i].thread);
        else
            run_share(&shares[i]);
    }
    free(shares);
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
