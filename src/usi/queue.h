// The commands that wait their turn, and the few that cannot: those that steer a search. The thread
// that reads input adds jobs, and the thread that owns the engine takes them.
#pragma once

#include "usi/go_command.h"
#include "usi/output.h"

typedef struct Job {
    struct Job *next;
    char *line;
    int64_t received_at;
    bool is_too_long; // so the line holds only its first word

    // The rest is for "go".
    bool is_go, has_error;
    GoCommand go;
    Error error;
    SearchSignals signals;
    bool started;
    bool limited_by_option;
    bool abandoned; // no "stop" can be expected any more
    int readies_owed;
} Job;

typedef struct {
    Monitor *lock;
    Output *output;
    Job *first, *last; // the first is the one being done
    Job *last_go;      // NULL once it is answered
    size_t bytes;
    bool closed, quitting;
    bool still_fed; // after "quit", the reader listens on for a "stop"
} Queue;

void queue_init(Queue *queue, Output *output);
void queue_destroy(Queue *queue);

// For the reading thread. Adding waits while the queue is very long.
void queue_add(Queue *queue, const char *line);
void queue_add_too_long(Queue *queue, const char *command);
void queue_add_isready(Queue *queue, const char *line);
void queue_stop(Queue *queue);
void queue_ponderhit(Queue *queue, const char *clocks);

// No more jobs will come. Returns whether the reader should listen on, for a "stop".
bool queue_close(Queue *queue, bool quitting);

// For the engine's thread. Taking waits for a job, and gives NULL once the queue is closed and
// empty.
Job *queue_take(Queue *queue);
void queue_start_search(Queue *queue, Job *job, bool limited_by_option);
// Waits until a search's answer may be sent.
void queue_await_release(Queue *queue, Job *job);
void queue_finish(Queue *queue);
bool queue_is_still_fed(Queue *queue);
