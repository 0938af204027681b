#include "client/listener.h"

#include "os/memory.h"
#include "os/thread.h"

#include <stdlib.h>

// The thread reads no further ahead than one line, so no source can fill our memory.
struct Listener {
    LineFetcher source;
    void *context;
    Thread *thread;
    Wakeup *wakeup;

    Monitor *monitor;
    Text line;
    ListenerStatus status;
    bool dismissed;
};

// False once no more lines are wanted.
static bool hand_over(Listener *listener, ListenerStatus status, Text *line) {
    monitor_lock(listener->monitor);
    while (listener->status == LISTENER_LINE && !listener->dismissed)
        monitor_wait(listener->monitor);
    const Text spare = listener->line;
    listener->line = *line;
    *line = spare;
    listener->status = status;
    wakeup_signal(listener->wakeup);
    const bool wanted = !listener->dismissed;
    monitor_unlock(listener->monitor);
    return wanted;
}

static void relay_lines(void *argument) {
    Listener *listener = argument;
    Text line = {0};
    for (bool more = true; more;) {
        text_clear(&line);
        more = listener->source(listener->context, &line);
        more &= hand_over(listener, more ? LISTENER_LINE : LISTENER_ENDED, &line);
    }
    text_destroy(&line);
}

Listener *listener_start(LineFetcher source, void *context, Error *error) {
    Wakeup *wakeup = wakeup_create(error);
    if (!wakeup)
        return NULL;
    Listener *listener = memory_zeroed(1, sizeof *listener);
    *listener = (Listener){source, context, .wakeup = wakeup, .monitor = monitor_create(),
                           .status = LISTENER_QUIET};
    listener->thread = thread_start(relay_lines, listener);
    if (listener->thread)
        return listener;
    error_format(error, "the system has no thread to spare");
    listener_end(listener);
    return NULL;
}

void listener_end(Listener *listener) {
    if (!listener)
        return;
    monitor_lock(listener->monitor);
    listener->dismissed = true;
    monitor_wake_all(listener->monitor);
    monitor_unlock(listener->monitor);
    if (listener->thread)
        thread_join(listener->thread);
    monitor_destroy(listener->monitor);
    wakeup_destroy(listener->wakeup);
    text_destroy(&listener->line);
    free(listener);
}

Wakeup *listener_wakeup(const Listener *listener) {
    return listener->wakeup;
}

ListenerStatus listener_take(Listener *listener, Text *line) {
    monitor_lock(listener->monitor);
    const ListenerStatus status = listener->status;
    if (status == LISTENER_LINE) {
        text_clear(line);
        text_append(line, text_string(&listener->line));
        listener->status = LISTENER_QUIET;
        wakeup_clear(listener->wakeup);
        monitor_wake_all(listener->monitor);
    }
    monitor_unlock(listener->monitor);
    return status;
}
