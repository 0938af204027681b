#include "client/process.h"

#include "client/launcher.h"
#include "client/windows/pipe.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

enum { DRAIN_INTERVAL_MS = 5, KILL_PATIENCE_MS = 5000 };

struct Process {
    HANDLE child;
    HANDLE job; // holds the child and all that it starts, and kills them when it is closed
    Pipe input, streams[PROCESS_STREAM_COUNT];
    Text path, unsent;
};

struct Wakeup {
    HANDLE event;
};

// Backslashes stand for themselves, except before a quote.
static void append_argument(const char *argument, Text *line) {
    if (*argument && !strpbrk(argument, " \t\r\n\v\"*?&|<>^(),;")) {
        text_append(line, argument);
        return;
    }
    text_append_char(line, '"');
    for (size_t backslashes = 0;; argument++) {
        if (*argument == '"' || !*argument)
            for (size_t i = 0; i < backslashes + (*argument == '"'); i++)
                text_append_char(line, '\\');
        if (!*argument)
            break;
        text_append_char(line, *argument);
        backslashes = *argument == '\\' ? backslashes + 1 : 0;
    }
    text_append_char(line, '"');
}

static bool is_batch_file(const char *path) {
    return path_has_extension(path, "bat") || path_has_extension(path, "cmd");
}

// A child gets one string, and splits it itself.
static bool command_line_format(const char *path, const char *const *arguments, Text *line,
                                Error *error) {
    append_argument(path, line);
    while (*++arguments) {
        // No quoting keeps the command interpreter from acting on these.
        if (is_batch_file(path) && strpbrk(*arguments, "\"%\r\n"))
            return FAIL(error, "a batch file cannot be given a quote, a %% or a line end");
        text_append_char(line, ' ');
        append_argument(*arguments, line);
    }
    return true;
}

static bool create_job(Process *process) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    process->job = CreateJobObjectW(NULL, NULL);
    return process->job && SetInformationJobObject(process->job, JobObjectExtendedLimitInformation,
                                                   &limits, sizeof limits);
}

// The child inherits its three streams alone: other threads may be starting children meanwhile.
// Returns 0, or the cause of the failure.
static DWORD create_child(Process *process, const wchar_t *path, wchar_t *line,
                          const wchar_t *folder) {
    HANDLE streams[] = {process->input.theirs, process->streams[PROCESS_OUTPUT].theirs,
                        process->streams[PROCESS_ERRORS].theirs};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdInput = streams[0],
                               .hStdOutput = streams[1],
                               .hStdError = streams[2]},
                              memory_zeroed(size, 1)};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    // A new group is deaf to Ctrl-C. Where we have no console, the child must not open one.
    const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP |
                        (GetConsoleCP() ? 0 : CREATE_NO_WINDOW);
    PROCESS_INFORMATION started;
    const bool ok =
        UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  streams, sizeof streams, NULL, NULL) &&
        CreateProcessW(path, line, NULL, NULL, TRUE, flags, NULL, folder, &startup.StartupInfo,
                       &started);
    const DWORD failure = ok ? 0 : GetLastError();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    free(startup.lpAttributeList);
    if (ok) {
        // Windows 7 refuses if we are in a job ourselves. The child is then only ours to kill.
        AssignProcessToJobObject(process->job, started.hProcess);
        ResumeThread(started.hThread);
        CloseHandle(started.hThread);
        process->child = started.hProcess;
    }
    return failure;
}

static bool start_child(Process *process, const char *const *arguments, const char *folder,
                        Error *error) {
    wchar_t *path = wide_path(text_string(&process->path));
    text_clear(&process->path);
    wide_append_string(&process->path, path);
    Text line = {0};
    bool ok = command_line_format(text_string(&process->path), arguments, &line, error);
    if (ok) {
        wchar_t *wide_line = wide_string(text_string(&line), CP_UTF8);
        wchar_t *wide_folder = folder ? wide_path(folder) : NULL;
        const bool is_ready = create_job(process) && pipe_open(&process->input, true) &&
                              pipe_open(&process->streams[PROCESS_OUTPUT], false) &&
                              pipe_open(&process->streams[PROCESS_ERRORS], false);
        const DWORD failure =
            is_ready ? create_child(process, path, wide_line, wide_folder) : GetLastError();
        ok = process->child || FAIL(error, "%s", error_of_code(failure).message);
        free(wide_line);
        free(wide_folder);
    }
    pipe_close_theirs(&process->input);
    for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++)
        pipe_close_theirs(&process->streams[stream]);
    text_destroy(&line);
    free(path);
    return ok || FAIL_AT(error, "%s: cannot start", arguments[0]);
}

Process *process_start(const char *const *arguments, const char *folder, Error *error) {
    Process *process = memory_zeroed(1, sizeof *process);
    if (program_locate(arguments[0], folder, &process->path, error) &&
        start_child(process, arguments, folder, error))
        return process;
    process_end(process, 0, NULL);
    return NULL;
}

const char *process_path(const Process *process) {
    return text_string(&process->path);
}

// Reads on meanwhile, since a child that is stuck in a write cannot exit.
static bool await_exit(Process *process, int64_t milliseconds) {
    const int64_t deadline = clock_milliseconds() + milliseconds;
    for (DWORD pause = 0; WaitForSingleObject(process->child, pause) == WAIT_TIMEOUT;) {
        if (clock_milliseconds() >= deadline)
            return false;
        char discarded[16384];
        for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++)
            pipe_read(&process->streams[stream], discarded, sizeof discarded);
        pause = DRAIN_INTERVAL_MS;
    }
    return true;
}

static void describe_fate(HANDLE child, bool exited, Text *fate) {
    DWORD status = 0;
    GetExitCodeProcess(child, &status);
    if (!exited)
        text_append(fate, tr("had to be killed"));
    else if (status >> 28 == 0xc)
        text_format(fate, tr("was ended by exception 0x%08lX"), status);
    else
        text_format(fate, tr("exited with status %ld"), (long)status);
}

void process_end(Process *process, int64_t grace_milliseconds, Text *fate) {
    pipe_close(&process->input);
    if (process->child) {
        const bool exited = await_exit(process, grace_milliseconds);
        if (fate)
            describe_fate(process->child, exited, fate);
        if (!exited && TerminateProcess(process->child, 1))
            WaitForSingleObject(process->child, KILL_PATIENCE_MS);
        CloseHandle(process->child);
    }
    if (process->job)
        CloseHandle(process->job);
    for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++)
        pipe_close(&process->streams[stream]);
    text_destroy(&process->unsent);
    text_destroy(&process->path);
    free(process);
}

void process_write(Process *process, const void *bytes, size_t size) {
    text_append_bytes(&process->unsent, bytes, size);
    pipe_send(&process->input, &process->unsent);
}

size_t process_read(Process *process, ProcessStream stream, void *bytes, size_t capacity) {
    pipe_send(&process->input, &process->unsent);
    return pipe_read(&process->streams[stream], bytes, capacity);
}

bool process_output_ended(const Process *process) {
    return !process->streams[PROCESS_OUTPUT].ours;
}

void process_wait(Process *const *processes, int count, Wakeup *wakeup, int64_t milliseconds) {
    assert(count <= PROCESS_WAIT_LIMIT);
    HANDLE watched[PROCESS_WAIT_LIMIT * (PROCESS_STREAM_COUNT + 1) + 1];
    DWORD size = 0;
    for (int i = 0; i < count; i++) {
        for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++) {
            // Reading nothing sets a transfer going, if the buffer is empty.
            Pipe *pipe = &processes[i]->streams[stream];
            if (!pipe->ours)
                continue;
            pipe_read(pipe, &(char){0}, 0);
            if (!pipe->is_busy)
                return;
            watched[size++] = pipe->transfer.hEvent;
        }
        if (processes[i]->input.is_busy)
            watched[size++] = processes[i]->input.transfer.hEvent;
    }
    if (wakeup)
        watched[size++] = wakeup->event;
    if (size > 0)
        WaitForMultipleObjects(size, watched, FALSE, wait_limit(milliseconds));
    else
        clock_sleep(milliseconds);
    for (int i = 0; i < count; i++)
        pipe_send(&processes[i]->input, &processes[i]->unsent);
}

Wakeup *wakeup_create(Error *error) {
    HANDLE event = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (!event) {
        error_format(error, "cannot make an event: %s", error_of_code(GetLastError()).message);
        return NULL;
    }
    Wakeup *wakeup = memory_zeroed(1, sizeof *wakeup);
    wakeup->event = event;
    return wakeup;
}

void wakeup_destroy(Wakeup *wakeup) {
    if (wakeup)
        CloseHandle(wakeup->event);
    free(wakeup);
}

void wakeup_signal(Wakeup *wakeup) {
    SetEvent(wakeup->event);
}

void wakeup_clear(Wakeup *wakeup) {
    ResetEvent(wakeup->event);
}
