#include "client/windows/pipe.h"

#include "os/clock.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static void close_handle(HANDLE *handle) {
    if (*handle)
        CloseHandle(*handle);
    *handle = NULL;
}

// Only a pipe with a name can transfer in the background.
bool pipe_open(Pipe *pipe, bool to_child) {
    static atomic_uint opened;
    char name[96];
    snprintf(name, sizeof name, "\\\\.\\pipe\\tokin-%lu-%u-%" PRId64, GetCurrentProcessId(),
             atomic_fetch_add(&opened, 1), clock_microseconds());
    const DWORD access = to_child ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    pipe->ours = handle_or_null(
        CreateNamedPipeA(name, access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_CAPACITY, PIPE_CAPACITY, 0, NULL));
    if (!pipe->ours)
        return false;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    const DWORD their_access =
        to_child ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    pipe->theirs =
        handle_or_null(CreateFileA(name, their_access, 0, &inherited, OPEN_EXISTING, 0, NULL));
    pipe->transfer.hEvent = pipe->theirs ? CreateEventW(NULL, TRUE, FALSE, NULL) : NULL;
    return pipe->transfer.hEvent != NULL;
}

void pipe_close_theirs(Pipe *pipe) {
    close_handle(&pipe->theirs);
}

void pipe_close(Pipe *pipe) {
    if (pipe->is_busy) {
        // The system must be done with the buffer before that is freed.
        CancelIoEx(pipe->ours, &pipe->transfer);
        GetOverlappedResult(pipe->ours, &pipe->transfer, &(DWORD){0}, TRUE);
    }
    pipe->is_busy = false;
    close_handle(&pipe->ours);
    close_handle(&pipe->theirs);
    close_handle(&pipe->transfer.hEvent);
}

static void note_start(Pipe *pipe, BOOL is_done) {
    pipe->is_busy = is_done || GetLastError() == ERROR_IO_PENDING;
    if (!pipe->is_busy)
        pipe_close(pipe);
}

// How many bytes a transfer has moved, if it has just finished.
static size_t collect(Pipe *pipe) {
    if (!pipe->is_busy)
        return 0;
    DWORD size = 0;
    const DWORD failure =
        GetOverlappedResult(pipe->ours, &pipe->transfer, &size, FALSE) ? 0 : GetLastError();
    pipe->is_busy = failure == ERROR_IO_INCOMPLETE;
    // A transfer is aborted when the thread that began it ends. The pipe is still good.
    if (failure && !pipe->is_busy && failure != ERROR_OPERATION_ABORTED)
        pipe_close(pipe);
    return pipe->is_busy ? 0 : size;
}

size_t pipe_read(Pipe *pipe, void *bytes, size_t capacity) {
    while (pipe->ours && pipe->start == pipe->end) {
        if (!pipe->is_busy)
            note_start(pipe,
                       ReadFile(pipe->ours, pipe->buffer, PIPE_CAPACITY, NULL, &pipe->transfer));
        pipe->start = 0;
        pipe->end = collect(pipe);
        if (pipe->is_busy)
            break;
    }
    const size_t size = pipe->end - pipe->start < capacity ? pipe->end - pipe->start : capacity;
    memcpy(bytes, pipe->buffer + pipe->start, size);
    pipe->start += size;
    return size;
}

void pipe_send(Pipe *pipe, Text *unsent) {
    for (pipe->start += collect(pipe); pipe->ours && !pipe->is_busy; pipe->start += collect(pipe)) {
        if (pipe->start == pipe->end) {
            if (unsent->length == 0)
                return;
            pipe->start = 0;
            pipe->end = unsent->length < PIPE_CAPACITY ? unsent->length : PIPE_CAPACITY;
            memcpy(pipe->buffer, unsent->data, pipe->end);
            unsent->length -= pipe->end;
            memmove(unsent->data, unsent->data + pipe->end, unsent->length + 1);
        }
        note_start(pipe, WriteFile(pipe->ours, pipe->buffer + pipe->start,
                                   (DWORD)(pipe->end - pipe->start), NULL, &pipe->transfer));
    }
    if (!pipe->ours)
        text_clear(unsent);
}
