// The commands that wait their turn, and the few that cannot: those that steer a search. The thread
// that reads input adds jobs, and the thread that owns the engine takes them.
#pragma once

#include "usi/go_command.h"
#include "usi/output.h"

typedef struct QueuedCommand {
    struct QueuedCommand *next;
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
} QueuedCommand;

typedef struct {
    Monitor *lock;
    UsiOutput *output;
    QueuedCommand *first, *last; // the first is the one being done
    QueuedCommand *last_go;      // NULL once it is answered
    size_t bytes;
    bool closed, quitting;
    bool still_fed; // after "quit", the reader listens on for a "stop"
} CommandQueue;

void queue_init(CommandQueue *queue, UsiOutput *output);
void queue_destroy(CommandQueue *queue);

// For the reading thread. Adding waits while the queue is very long.
void queue_add(CommandQueue *queue, const char *line);
void queue_add_too_long(CommandQueue *queue, const char *command);
void queue_add_isready(CommandQueue *queue);
void queue_stop(CommandQueue *queue);
void queue_ponderhit(CommandQueue *queue, const char *clocks);

// No more jobs will come. Returns whether the reader should listen on, for a "stop".
bool queue_close(CommandQueue *queue, bool quitting);

// For the engine's thread. Taking waits for a job, and gives NULL once the queue is closed and
// empty.
QueuedCommand *queue_take(CommandQueue *queue);
void queue_start_search(CommandQueue *queue, QueuedCommand *job, bool limited_by_option);
// Waits until a search's answer may be sent.
void queue_await_release(CommandQueue *queue, QueuedCommand *job);
void queue_finish(CommandQueue *queue);
bool queue_is_still_fed(CommandQueue *queue);
