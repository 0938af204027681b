#pragma once

#include "os/base.h"

#include <stdatomic.h>

typedef struct Thread Thread;

// NULL if the system has no more threads to give. The stack is large enough for a search.
Thread *thread_start(void (*run)(void *argument), void *argument);
void thread_join(Thread *thread);

// Calls `run` on `count` threads, the caller's among them, and waits for all. A thread that cannot
// be had is made up for by a further call on the caller's.
void thread_run_all(int count, void (*run)(void *argument, int index), void *argument);

// Whether so many threads are spread over NUMA nodes. If so, each index always runs on one node,
// and the memory that it is the first to touch lies there.
bool thread_team_is_spread(int count);

// Calls `run` once, however many threads come, and returns when it is done. `state` starts as 0.
void thread_once(atomic_int *state, void (*run)(void));

// The same, for threads that run until `halt` is set. Only the caller's may allocate; if that finds
// no memory, the others are halted and joined before it gives up.
void thread_run_until(int count, void (*run)(void *argument, int index), void *argument,
                      atomic_bool *halt);

int thread_processor_count(void);

// A lock, and a way to sleep under it until another thread has changed something.
typedef struct Monitor Monitor;

Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);
void monitor_wake_all(Monitor *monitor);

// Both may return early: call them in a loop over the condition.
void monitor_wait(Monitor *monitor);
void monitor_wait_for(Monitor *monitor, int64_t milliseconds);
