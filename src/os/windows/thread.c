#include "os/thread.h"

#include "os/groups.h"
#include "os/memory.h"
#include "os/windows/wide.h"

#include <process.h>
#include <stdlib.h>

// Windows parts a large machine's processors into groups, and before Windows 11 it keeps all of a
// program's threads in one group unless told otherwise.
enum { GROUP_SIZE = 64 };

struct Thread {
    HANDLE handle;
    int group;
    void (*run)(void *argument);
    void *argument;
};

struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};

static SRWLOCK groups_lock = SRWLOCK_INIT;
static ProcessorGroup groups[MAX_GROUPS];

static int join_group(HANDLE thread) {
    const int count = min_int(GetActiveProcessorGroupCount(), MAX_GROUPS);
    GROUP_AFFINITY home;
    if (count < 2 || !GetThreadGroupAffinity(GetCurrentThread(), &home) || home.Group >= count)
        return NO_GROUP;
    AcquireSRWLockExclusive(&groups_lock);
    for (int i = 0; i < count; i++)
        groups[i].processors = (int)GetActiveProcessorCount((WORD)i);
    const int group = group_with_most_room(groups, count, home.Group);
    groups[group].threads++;
    const int processors = clamp_int(groups[group].processors, 1, GROUP_SIZE);
    ReleaseSRWLockExclusive(&groups_lock);
    const GROUP_AFFINITY whole = {.Mask = ~(KAFFINITY)0 >> (GROUP_SIZE - processors),
                                  .Group = (WORD)group};
    SetThreadGroupAffinity(thread, &whole, NULL);
    return group;
}

static void leave_group(int group) {
    if (group == NO_GROUP)
        return;
    AcquireSRWLockExclusive(&groups_lock);
    groups[group].threads--;
    ReleaseSRWLockExclusive(&groups_lock);
}

static unsigned __stdcall enter(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

// The size is given, since a program that embeds the library may have chosen a small one.
Thread *thread_start(void (*run)(void *argument), void *argument) {
    // Not from a pool, which could give up while other threads are running.
    Thread *thread = calloc(1, sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (Thread){.run = run, .argument = argument};
    const unsigned flags = CREATE_SUSPENDED | STACK_SIZE_PARAM_IS_A_RESERVATION;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    thread->handle = (HANDLE)_beginthreadex(NULL, 8 << 20, enter, thread, flags, NULL);
    if (!thread->handle) {
        memory_free(thread);
        return NULL;
    }
    thread->group = join_group(thread->handle);
    ResumeThread(thread->handle);
    return thread;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    leave_group(thread->group);
    memory_free(thread);
}

int thread_processor_count(void) {
    DWORD_PTR allowed;
    DWORD_PTR present;
    if (GetActiveProcessorGroupCount() < 2 &&
        GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed)
        return __builtin_popcountll(allowed);
    return max_int((int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

Monitor *monitor_create(void) {
    Monitor *monitor = memory_zeroed(1, sizeof *monitor);
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->changed);
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    memory_free(monitor);
}

void monitor_lock(Monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void monitor_unlock(Monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void monitor_wake_all(Monitor *monitor) {
    WakeAllConditionVariable(&monitor->changed);
}

void monitor_wait(Monitor *monitor) {
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

void monitor_wait_for(Monitor *monitor, int64_t milliseconds) {
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, wait_limit(milliseconds), 0);
}
