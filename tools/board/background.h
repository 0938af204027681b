// Work that takes too long for the thread that answers requests. What the work touches is its own
// until it has been collected or cancelled.
#pragma once

#include "client/process.h"
#include "mate/finding.h"
#include "os/thread.h"

// Starts as {0}.
typedef struct {
    void (*run)(void *context);
    void *context;
    Wakeup *wakeup; // signalled when the work is done
    Thread *thread;
    bool is_running;
    atomic_bool stop, is_done; // the work heeds the first
} Background;

// None may be running.
void background_start(Background *work, void (*run)(void *context), void *context, Wakeup *wakeup);

// Never waits. True once, when the work is done.
bool background_collect(Background *work);

// Stops any work, and waits for its end.
void background_cancel(Background *work);

// For the work to call: a search of at most so many milliseconds, which a cancel ends.
Finding background_find_mate(const Background *work, MateQuery query, int64_t milliseconds);
