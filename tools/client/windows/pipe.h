// A pipe to or from a child, whose near end never blocks. Windows cannot wait for a pipe to be
// ready, only for a transfer to finish, so one is kept under way.
#pragma once

#include "os/windows/wide.h"

enum { PIPE_CAPACITY = 1 << 16 };

// Starts as {0}, and must not move once open.
typedef struct {
    HANDLE ours, theirs;
    OVERLAPPED transfer;
    bool is_busy;
    char buffer[PIPE_CAPACITY];
    size_t start, end; // of what the buffer holds that is still to be read or sent
} Pipe;

// `theirs` may be inherited. GetLastError tells the cause of a failure.
bool pipe_open(Pipe *pipe, bool to_child);
void pipe_close_theirs(Pipe *pipe);
void pipe_close(Pipe *pipe);

// Closes the pipe when it has come to its end.
size_t pipe_read(Pipe *pipe, void *bytes, size_t capacity);

// Takes from the start of `unsent` as much as it can.
void pipe_send(Pipe *pipe, Text *unsent);
