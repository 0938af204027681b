#include "usi/queue.h"

#include "os/clock.h"
#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_QUEUED_BYTES = 4 << 20 };

void queue_init(CommandQueue *queue, UsiOutput *output) {
    *queue = (CommandQueue){.lock = monitor_create(), .output = output};
}

void queue_destroy(CommandQueue *queue) {
    monitor_destroy(queue->lock);
}

static void unlock_and_wake(CommandQueue *queue) {
    monitor_wake_all(queue->lock);
    monitor_unlock(queue->lock);
}

static size_t job_size(const QueuedCommand *job) {
    return sizeof *job + strlen(job->line);
}

static bool holds_its_answer(const QueuedCommand *job) {
    return job->go.kind == GO_SEARCH && (job->go.infinite || atomic_load(&job->signals.pondering));
}

// Depth, nodes and a move time come from scripts, which want the search done even if they quit.
static bool is_scripted(const QueuedCommand *job) {
    const GoCommand *go = &job->go;
    if (go->kind != GO_SEARCH)
        return go->kind == GO_PERFT;
    const bool has_limit =
        go->depth || go->nodes || go->times[BLACK].move_time || job->limited_by_option;
    return has_limit && !go->times[BLACK].running && !holds_its_answer(job);
}

static bool ends_by_itself(const QueuedCommand *job) {
    if (job->go.kind == GO_MATE)
        return job->go.mate_time > 0;
    const bool has_clock = job->go.times[BLACK].running || job->signals.times_at_hit[BLACK].running;
    return is_scripted(job) || (has_clock && !holds_its_answer(job));
}

// Stops a running search that nothing else would, or that "quit" does not wait for.
static void review(const CommandQueue *queue, QueuedCommand *job) {
    if (job && job->started &&
        ((job->abandoned && !ends_by_itself(job)) || (queue->quitting && !is_scripted(job))))
        atomic_store(&job->signals.stop, true);
}

static void abandon_last_go(CommandQueue *queue) {
    if (queue->last_go)
        queue->last_go->abandoned = true;
    review(queue, queue->first);
}

static QueuedCommand *job_create(const char *line, bool is_too_long) {
    QueuedCommand *job = memory_zeroed(1, sizeof *job);
    job->line = memory_copy_string(line);
    job->received_at = clock_milliseconds();
    const char *arguments = job->line;
    job->is_go = view_is(word_next(&arguments), "go");
    job->has_error = job->is_go && !go_command_parse(&job->go, arguments, &job->error);
    job->is_too_long = is_too_long;
    // Such a line is still owed its answer. If no limit could be read, it comes at once.
    if ((job->has_error || is_too_long) && go_command_is_bare(&job->go)) {
        job->go.depth = 1;
        job->go.mate_time = 1;
    }
    atomic_store(&job->signals.pondering, job->go.ponder);
    return job;
}

static void add(CommandQueue *queue, QueuedCommand *job) {
    monitor_lock(queue->lock);
    // While this thread waits it reads no "stop", so no search may be left waiting for one.
    if (job->is_go || queue->bytes > MAX_QUEUED_BYTES)
        abandon_last_go(queue);
    monitor_wake_all(queue->lock);
    while (queue->bytes > MAX_QUEUED_BYTES)
        monitor_wait(queue->lock);

    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
    queue->last_go = job->is_go ? job : queue->last_go;
    queue->bytes += job_size(job);
    unlock_and_wake(queue);
}

void queue_add(CommandQueue *queue, const char *line) {
    add(queue, job_create(line, false));
}

void queue_add_too_long(CommandQueue *queue, const char *command) {
    add(queue, job_create(command, true));
}

// A search does not delay "readyok", unless it has been told to stop: its answer comes first then.
void queue_add_isready(CommandQueue *queue) {
    monitor_lock(queue->lock);
    QueuedCommand *go = queue->last_go;
    const bool searching = go && go->go.kind != GO_PERFT && !atomic_load(&go->signals.stop);
    if (searching && go->started)
        output_line(queue->output, "readyok");
    else if (searching)
        go->readies_owed++;
    monitor_unlock(queue->lock);
    if (!searching)
        queue_add(queue, "isready");
}

void queue_stop(CommandQueue *queue) {
    monitor_lock(queue->lock);
    for (QueuedCommand *job = queue->first; job && queue->last_go; job = job->next)
        atomic_store(&job->signals.stop, true);
    unlock_and_wake(queue);
}

void queue_ponderhit(CommandQueue *queue, const char *clocks) {
    monitor_lock(queue->lock);
    QueuedCommand *job = queue->last_go;
    GoCommand hit = job ? job->go : (GoCommand){0};
    Error error;
    if (!go_command_parse(&hit, clocks, &error))
        output_notice(queue->output, "ponderhit: %s", error.message);
    if (job && atomic_load(&job->signals.pondering)) {
        for (Color color = BLACK; color <= WHITE; color++)
            job->signals.times_at_hit[color] = hit.times[color];
        job->signals.hit_at = clock_milliseconds();
        atomic_store(&job->signals.pondering, false);
    }
    unlock_and_wake(queue);
}

bool queue_close(CommandQueue *queue, bool quitting) {
    monitor_lock(queue->lock);
    queue->closed = true;
    queue->quitting |= quitting;
    abandon_last_go(queue);
    queue->still_fed = quitting && queue->last_go && !atomic_load(&queue->last_go->signals.stop);
    unlock_and_wake(queue);
    return queue->still_fed;
}

QueuedCommand *queue_take(CommandQueue *queue) {
    monitor_lock(queue->lock);
    while (!queue->first && !queue->closed)
        monitor_wait(queue->lock);
    QueuedCommand *job = queue->first;
    monitor_unlock(queue->lock);
    return job;
}

void queue_start_search(CommandQueue *queue, QueuedCommand *job, bool limited_by_option) {
    monitor_lock(queue->lock);
    job->started = true;
    job->limited_by_option = limited_by_option;
    job->go.infinite |= go_command_is_bare(&job->go) && !limited_by_option;
    for (; job->readies_owed > 0; job->readies_owed--)
        output_line(queue->output, "readyok");
    review(queue, job);
    monitor_unlock(queue->lock);
}

void queue_await_release(CommandQueue *queue, QueuedCommand *job) {
    monitor_lock(queue->lock);
    while (holds_its_answer(job) && !atomic_load(&job->signals.stop))
        monitor_wait(queue->lock);
    // From here on "isready" must queue, behind whatever waited for this search.
    queue->last_go = queue->last_go == job ? NULL : queue->last_go;
    monitor_unlock(queue->lock);
}

void queue_finish(CommandQueue *queue) {
    monitor_lock(queue->lock);
    QueuedCommand *job = queue->first;
    queue->first = job->next;
    queue->bytes -= job_size(job);
    unlock_and_wake(queue);
    free(job->line);
    free(job);
}

bool queue_is_still_fed(CommandQueue *queue) {
    monitor_lock(queue->lock);
    const bool still_fed = queue->still_fed;
    monitor_unlock(queue->lock);
    return still_fed;
}
