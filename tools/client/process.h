// Child programs, with pipes for their standard streams. Neither a child nor what it starts in turn
// outlives this program, however that ends, and Ctrl-C on the terminal does not reach them.
#pragma once

#include "os/error.h"
#include "os/text.h"

typedef struct Process Process;

// `arguments` ends with NULL. The first names the program: a path from our own working folder, or a
// bare name, which is looked for on PATH, in `folder`, in our working folder and beside our
// program. The child works in `folder`, or in ours if that is NULL.
Process *process_start(const char *const *arguments, const char *folder, Error *error);

// The file that was started.
const char *process_path(const Process *process);

// Closes the child's input, gives it so long to exit, kills whatever is left and frees the Process.
// Appends to `fate`, unless that is NULL, a clause such as "exited with status 3".
void process_end(Process *process, int64_t grace_milliseconds, Text *fate);

// Never waits: what the pipe cannot take yet is sent during later reads and waits.
void process_write(Process *process, const void *bytes, size_t size);

typedef enum { PROCESS_OUTPUT, PROCESS_ERRORS, PROCESS_STREAM_COUNT } ProcessStream;

// Never waits. Returns how many bytes there were, which may be none.
size_t process_read(Process *process, ProcessStream stream, void *bytes, size_t capacity);

// Whether process_read has come to the end of the child's standard output.
bool process_output_ended(const Process *process);

// Lets any thread cut process_wait short. It stays signalled until it is cleared.
typedef struct Wakeup Wakeup;

Wakeup *wakeup_create(Error *error);
void wakeup_destroy(Wakeup *wakeup);
void wakeup_signal(Wakeup *wakeup);
void wakeup_clear(Wakeup *wakeup);

enum { PROCESS_WAIT_LIMIT = 8 };

// Sleeps until one of at most PROCESS_WAIT_LIMIT children has something to read, the wakeup (which
// may be NULL) is signalled, or the time is up. It may return early.
void process_wait(Process *const *processes, int count, Wakeup *wakeup, int64_t milliseconds);
