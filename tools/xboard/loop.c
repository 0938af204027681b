// Waits for the board and the engine at once.
#include "xboard/adapter.h"

#include "client/listener.h"
#include "os/line_reader.h"
#include "xboard/dialect.h"

#include <string.h>

// Stands for a line past the limit. No real line holds a line feed.
#define TOO_LONG "\n"

enum { WAITING_LIMIT = 1 << 20 };

typedef struct {
    LineReader lines;
    bool has_quit, overflowed;
} BoardInput;

static bool is_quit(const char *line) {
    return view_is(word_peek(line), "quit");
}

// Reads nothing after "quit", since a read cannot be called off.
static bool read_command(void *context, Text *line) {
    BoardInput *input = context;
    const LineStatus status = input->has_quit ? LINE_END : line_reader_next(&input->lines);
    input->overflowed = status == LINE_TOO_LONG && !line_reader_skip_rest(&input->lines);
    if (status == LINE_END || input->overflowed)
        return false;
    text_append(line, status == LINE_READ ? input->lines.line.data : TOO_LONG);
    input->has_quit = is_quit(text_string(line));
    return true;
}

// `waiting` holds commands, each with its NUL.
static void take_command(Adapter *adapter, const char *line, Text *waiting) {
    if (strcmp(line, TOO_LONG) == 0)
        xboard_say("Error (a command has more than %d bytes): ...", LINE_LIMIT);
    else if (!adapter_must_defer(adapter, line))
        adapter_obey(adapter, line);
    else if (waiting->length < WAITING_LIMIT)
        text_append_bytes(waiting, line, strlen(line) + 1);
    else
        xboard_say("Error (too many commands are waiting): %.100s", line);
}

static void catch_up(Adapter *adapter, Text *waiting) {
    adapter_steer(adapter);
    if (adapter_owes_move(adapter))
        return;
    for (size_t at = 0; at < waiting->length; at += strlen(waiting->data + at) + 1)
        adapter_obey(adapter, waiting->data + at);
    text_clear(waiting);
    adapter_steer(adapter);
}

static void converse(Adapter *adapter, Listener *listener) {
    Text line = {0};
    Text waiting = {0};
    UsiEngine *engine = &adapter->engine;
    while (!ferror(stdout)) {
        catch_up(adapter, &waiting);
        const ListenerStatus status = listener_take(listener, &line);
        if (status == LISTENER_LINE ? is_quit(text_string(&line))
                                    : status == LISTENER_ENDED && adapter->task != TASK_MOVE)
            break;
        if (status == LISTENER_LINE)
            take_command(adapter, text_string(&line), &waiting);
        else if (!adapter_attend(adapter))
            usi_engine_wait(&engine, 1, status == LISTENER_ENDED ? NULL : listener_wakeup(listener),
                            INT64_MAX);
    }
    text_destroy(&line);
    text_destroy(&waiting);
}

bool adapter_run(Adapter *adapter, Error *error) {
    BoardInput input = {.lines.file = stdin};
    Listener *listener = listener_start(read_command, &input, error);
    if (!listener)
        return false;
    converse(adapter, listener);
    listener_end(listener);
    line_reader_destroy(&input.lines);
    return !input.overflowed || FAIL(error, "a command has more than %d bytes", LINE_LIMIT);
}
