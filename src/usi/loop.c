// One thread reads commands, so that "stop" is heard at once. Another carries them out in order.
#include "os/clock.h"
#include "os/line_reader.h"
#include "usi/queue.h"
#include "usi/session.h"

#include <stdlib.h>

typedef struct {
    UsiSession *session;
    FILE *input;
    CommandQueue queue;
    atomic_int status;
    int64_t last_answer_at;
} CommandLoop;

// Returns false once the queue is closed and there is no search left to stop.
static bool route(CommandQueue *queue, const char *line) {
    const char *arguments = line;
    const StringView command = word_next(&arguments);
    if (view_is(command, "quit") || view_is(command, "stop") || view_is(command, "isready"))
        output_unknown_word(queue->output, command, arguments);
    if (view_is(command, "quit"))
        return queue_close(queue, true);
    if (view_is(command, "stop") || view_is(command, "gameover"))
        queue_stop(queue);
    if (queue->closed || view_is(command, "stop"))
        return true;
    if (view_is(command, "ponderhit"))
        queue_ponderhit(queue, arguments);
    else if (view_is(command, "isready"))
        queue_add_isready(queue);
    else if (command.length > 0)
        queue_add(queue, line);
    return true;
}

// Returns whether more can be read.
static bool refuse_line(CommandLoop *loop, LineReader *reader) {
    UsiOutput *output = &loop->session->output;
    output_notice(output, "input line %zu is longer than the limit of %d bytes", reader->number,
                  LINE_LIMIT);
    const StringView command = word_peek(reader->line.data);
    if (!loop->queue.closed && (view_is(command, "go") || view_is(command, "position")))
        queue_add_too_long(&loop->queue, view_is(command, "go") ? "go" : "position");
    if (line_reader_skip_rest(reader))
        return true;
    output_notice(output, "input line %zu does not end; reading no more", reader->number);
    atomic_store(&loop->status, 1);
    return false;
}

static bool accept_line(CommandLoop *loop, LineReader *reader) {
    output_log_input(&loop->session->output, reader->line.data);
    // A path may really have a no-break space, but no other command can.
    if (!view_is(word_peek(reader->line.data), "setoption"))
        line_reader_tidy_blanks(reader);
    return route(&loop->queue, reader->line.data);
}

static void read_commands(void *argument) {
    CommandLoop *loop = argument;
    LineReader reader = {.file = loop->input};
    for (LineStatus status; (status = line_reader_next(&reader)) != LINE_END;)
        if (!(status == LINE_READ ? accept_line : refuse_line)(loop, &reader))
            break;
    line_reader_destroy(&reader);
    queue_close(&loop->queue, false);
}

// Clients send "isready" first, and then there is nothing to do here. Without it, a running clock
// may not leave the time to map a large table, and the one at hand must serve.
static void prepare_for(CommandLoop *loop, const GoCommand *go) {
    UsiSession *session = loop->session;
    const TimeLimits *time = &go->times[session->game.position.side];
    const int64_t slowest_mapping_ms = 4 * (int64_t)session->settings.hash_megabytes;
    if (go->kind == GO_PERFT ||
        (time->running && time->remaining + time->byoyomi < slowest_mapping_ms))
        return;
    usi_session_allocate(session);
    if (time->running)
        return;
    if (go->kind == GO_SEARCH)
        engine_warm_up(session->engine);
    loop->last_answer_at = clock_milliseconds();
}

static void run_go(CommandLoop *loop, QueuedCommand *job) {
    UsiSession *session = loop->session;
    const GoCommand *go = &job->go;
    session->unknown_in_a_row = 0;
    if (job->has_error)
        output_notice(&session->output, "go: %s", job->error.message);
    options_settle(session);
    prepare_for(loop, go);
    queue_start_search(&loop->queue, job,
                       session->settings.depth_limit || session->settings.nodes_limit);

    // The clock has run since the line came, unless it had to wait for another answer.
    const int64_t started_at = max_int64(job->received_at, loop->last_answer_at);
    GoReply reply = {0};
    if (go->kind != GO_PERFT)
        reply = (go->kind == GO_MATE ? go_mate : go_search)(session, go, &job->signals, started_at);
    else if (!job->has_error)
        inspect_perft(session, go->depth, &job->signals.stop);
    queue_await_release(&loop->queue, job);
    go_reply_send(&reply, &session->output);
}

static void run_job(CommandLoop *loop, QueuedCommand *job) {
    if (job->is_go)
        run_go(loop, job);
    else if (job->is_too_long)
        loop->session->has_position = false;
    else
        usi_session_execute(loop->session, job->line);
    const StringView name = word_peek(job->line);
    if (job->is_go || view_is(name, "isready") || view_is(name, "bench"))
        loop->last_answer_at = clock_milliseconds();
}

int usi_session_run(UsiSession *session, FILE *input) {
    CommandLoop loop = {.session = session, .input = input};
    queue_init(&loop.queue, &session->output);
    Thread *reader = thread_start(read_commands, &loop);
    if (!reader) {
        output_notice(&session->output, "the system has no thread to spare");
        queue_destroy(&loop.queue);
        return 1;
    }
    for (QueuedCommand *job; (job = queue_take(&loop.queue)); queue_finish(&loop.queue))
        run_job(&loop, job);
    usi_session_end_game(session, RESULT_UNKNOWN);
    // A reader that still listens for "stop" may be waiting for input that never comes.
    if (queue_is_still_fed(&loop.queue))
        _Exit(atomic_load(&loop.status));
    thread_join(reader);
    queue_destroy(&loop.queue);
    return atomic_load(&loop.status);
}
