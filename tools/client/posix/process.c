#include "client/process.h"

#include "client/launcher.h"
#include "client/user.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#endif

enum { READ_END, WRITE_END, CLOSED = -1 };

struct Process {
    pid_t child, guard; // the guard leads the process group of both
    // We keep the read end of `input` open too, so that no write can raise SIGPIPE.
    int lifeline[2], input[2], streams[PROCESS_STREAM_COUNT][2];
    Text path, unsent;
};

struct Wakeup {
    int ends[2];
};

static void close_end(int *end) {
    if (*end != CLOSED)
        close(*end);
    *end = CLOSED;
}

static void close_pipe(int ends[2]) {
    close_end(&ends[READ_END]);
    close_end(&ends[WRITE_END]);
}

static bool open_private_pipe(int ends[2]) {
#ifdef HAVE_PIPE2
    return pipe2(ends, O_CLOEXEC) == 0;
#else
    return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
#endif
}

// Our end never blocks. The child's does, as programs expect.
static bool open_pipe(int ends[2], int ours) {
    return open_private_pipe(ends) && fcntl(ends[ours], F_SETFL, O_NONBLOCK) == 0;
}

// A CLOSED stream becomes /dev/null, and group 0 is a new one. Leaves a failure's cause in errno.
static bool spawn(pid_t *pid, const char *path, const char *const *arguments, const char *folder,
                  const int streams[3], pid_t group) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        if (streams[i] == CLOSED)
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    // Programs find their files by their first argument, so it must be true in any folder.
    const char *const head[] = {"sh", "-c", "CDPATH= cd -- \"$0\" && exec \"$@\"", folder, path};
    size_t count = 1;
    while (arguments[count])
        count++;
    const char **words = memory_zeroed(COUNT_OF(head) + count, sizeof *head);
    memcpy(words, head, sizeof head);
    memcpy(words + COUNT_OF(head), arguments + 1, count * sizeof *head);
    arguments = words + COUNT_OF(head) - 1;
    if (folder) {
#ifdef HAVE_POSIX_SPAWN_FILE_ACTIONS_ADDCHDIR_NP
        posix_spawn_file_actions_addchdir_np(&actions, folder);
#else
        arguments = words;
        path = "/bin/sh";
#endif
    }

    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &defaults);

    pid_t started = 0;
    const int failure =
        posix_spawn(&started, path, &actions, &attributes, (char *const *)arguments, environ);
    free(words);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    *pid = failure ? 0 : started;
    errno = failure;
    return !failure;
}

// We can do nothing once we are killed, so a guard waits for our end of the lifeline to close and
// then kills its group. Unlike Linux's parent-death signal, that reaches a wrapper's children too.
static bool start_guard(Process *process) {
    static const char *const arguments[] = {"sh", "-c",
                                            "trap '' HUP INT TERM; read _; kill -s KILL 0", NULL};
    return open_pipe(process->lifeline, WRITE_END) &&
           spawn(&process->guard, "/bin/sh", arguments, NULL,
                 (int[]){process->lifeline[READ_END], CLOSED, CLOSED}, 0);
}

static bool start_child(Process *process, const char *path, const char *const *arguments,
                        const char *folder) {
    int *output = process->streams[PROCESS_OUTPUT];
    int *errors = process->streams[PROCESS_ERRORS];
    if (!open_pipe(process->input, WRITE_END) || !open_pipe(output, READ_END) ||
        !open_pipe(errors, READ_END) ||
        !spawn(&process->child, path, arguments, folder,
               (int[]){process->input[READ_END], output[WRITE_END], errors[WRITE_END]},
               process->guard))
        return false;
    close_end(&process->lifeline[READ_END]);
    close_end(&output[WRITE_END]);
    close_end(&errors[WRITE_END]);
    return true;
}

Process *process_start(const char *const *arguments, const char *folder, Error *error) {
    Process *process = memory_zeroed(1, sizeof *process);
    *process = (Process){.lifeline = {CLOSED, CLOSED},
                         .input = {CLOSED, CLOSED},
                         .streams = {{CLOSED, CLOSED}, {CLOSED, CLOSED}}};
    Text *path = &process->path;
    bool ok = program_locate(arguments[0], folder, path, error);
    if (ok) {
        path_make_absolute(path);
        if (!start_guard(process) || !start_child(process, text_string(path), arguments, folder))
            ok = FAIL(error, "%s: cannot start: %s", arguments[0], error_cause(errno));
    }
    if (ok)
        return process;
    process_end(process, 0, NULL);
    return NULL;
}

const char *process_path(const Process *process) {
    return text_string(&process->path);
}

// Reads on meanwhile, since a child that is stuck in a write cannot exit.
static bool await_exit(Process *process, int64_t milliseconds, int *status) {
    const int64_t deadline = clock_milliseconds() + milliseconds;
    for (int64_t pause = 1; waitpid(process->child, status, WNOHANG) == 0;) {
        if (clock_milliseconds() >= deadline)
            return false;
        char discarded[16384];
        for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++)
            process_read(process, stream, discarded, sizeof discarded);
        clock_sleep(pause);
        pause = min_int64(2 * pause, 16);
    }
    return true;
}

static void kill_and_reap(pid_t pid) {
    kill(pid, SIGKILL);
    while (waitpid(pid, NULL, 0) < 0 && errno == EINTR) {
    }
}

static void describe_fate(bool exited, int status, Text *fate) {
    if (!exited)
        text_append(fate, tr("had to be killed"));
    else if (WIFSIGNALED(status))
        text_format(fate, tr("was ended by signal %d"), WTERMSIG(status));
    else
        text_format(fate, tr("exited with status %d"), WEXITSTATUS(status));
}

void process_end(Process *process, int64_t grace_milliseconds, Text *fate) {
    close_pipe(process->input);
    text_destroy(&process->unsent);
    int status = 0;
    const bool exited = !process->child || await_exit(process, grace_milliseconds, &status);
    if (process->guard) {
        kill(-process->guard, SIGKILL);
        kill_and_reap(process->guard);
    }
    if (!exited)
        kill_and_reap(process->child);
    if (fate)
        describe_fate(exited, status, fate);
    close_pipe(process->lifeline);
    for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++)
        close_pipe(process->streams[stream]);
    text_destroy(&process->path);
    free(process);
}

static void send_unsent(Process *process) {
    Text *unsent = &process->unsent;
    if (unsent->length == 0)
        return;
    const ssize_t sent = write(process->input[WRITE_END], unsent->data, unsent->length);
    if (sent <= 0)
        return;
    unsent->length -= (size_t)sent;
    memmove(unsent->data, unsent->data + sent, unsent->length + 1);
}

void process_write(Process *process, const void *bytes, size_t size) {
    text_append_bytes(&process->unsent, bytes, size);
    send_unsent(process);
}

size_t process_read(Process *process, ProcessStream stream, void *bytes, size_t capacity) {
    send_unsent(process);
    int *end = &process->streams[stream][READ_END];
    if (*end == CLOSED)
        return 0;
    const ssize_t size = read(*end, bytes, capacity);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        close_end(end);
    return size > 0 ? (size_t)size : 0;
}

bool process_output_ended(const Process *process) {
    return process->streams[PROCESS_OUTPUT][READ_END] == CLOSED;
}

void process_wait(Process *const *processes, int count, Wakeup *wakeup, int64_t milliseconds) {
    assert(count <= PROCESS_WAIT_LIMIT);
    struct pollfd watched[PROCESS_WAIT_LIMIT * (PROCESS_STREAM_COUNT + 1) + 1];
    nfds_t size = 0;
    for (int i = 0; i < count; i++) {
        for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++)
            watched[size++] = (struct pollfd){processes[i]->streams[stream][READ_END], POLLIN, 0};
        if (processes[i]->unsent.length > 0)
            watched[size++] = (struct pollfd){processes[i]->input[WRITE_END], POLLOUT, 0};
    }
    watched[size++] = (struct pollfd){wakeup ? wakeup->ends[READ_END] : CLOSED, POLLIN, 0};
    poll(watched, size, (int)min_int64(max_int64(milliseconds, 0), INT_MAX));
    for (int i = 0; i < count; i++)
        send_unsent(processes[i]);
}

Wakeup *wakeup_create(Error *error) {
    Wakeup *wakeup = memory_zeroed(1, sizeof *wakeup);
    if (open_pipe(wakeup->ends, READ_END) &&
        fcntl(wakeup->ends[WRITE_END], F_SETFL, O_NONBLOCK) == 0)
        return wakeup;
    error_format(error, "cannot make a pipe: %s", error_cause(errno));
    free(wakeup);
    return NULL;
}

void wakeup_destroy(Wakeup *wakeup) {
    if (wakeup)
        close_pipe(wakeup->ends);
    free(wakeup);
}

void wakeup_signal(Wakeup *wakeup) {
    // A pipe too full to take the byte is signalled already.
    while (write(wakeup->ends[WRITE_END], "", 1) < 0 && errno == EINTR) {
    }
}

void wakeup_clear(Wakeup *wakeup) {
    char rings[256];
    while (read(wakeup->ends[READ_END], rings, sizeof rings) > 0) {
    }
}
