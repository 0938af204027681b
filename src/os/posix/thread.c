#include "os/thread.h"

#include "os/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// Some systems default to half a megabyte.
enum { STACK_BYTES = 8 << 20 };

struct Thread {
    pthread_t handle;
    void (*run)(void *argument);
    void *argument;
};

struct Monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

static void *enter(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

Thread *thread_start(void (*run)(void *argument), void *argument) {
    // Not from a pool, which could give up while other threads are running.
    Thread *thread = calloc(1, sizeof *thread);
    if (!thread)
        return NULL;
    thread->run = run;
    thread->argument = argument;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int failure = pthread_create(&thread->handle, &attributes, enter, thread);
    pthread_attr_destroy(&attributes);
    if (!failure)
        return thread;
    memory_free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    memory_free(thread);
}

int thread_processor_count(void) {
#ifdef CPU_COUNT
    // A batch system or a container may allow fewer than the machine has.
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return max_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
}

Monitor *monitor_create(void) {
    Monitor *monitor = memory_zeroed(1, sizeof *monitor);
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->changed, NULL);
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
    memory_free(monitor);
}

void monitor_lock(Monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_unlock(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void monitor_wait_for(Monitor *monitor, int64_t milliseconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const int64_t nanoseconds = until.tv_nsec + milliseconds % 1000 * 1000000;
    until.tv_sec += milliseconds / 1000 + nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &until);
}
