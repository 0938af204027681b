// One thread reads commands, so that "stop" is heard at once. Another carries them out in order.
#include "usi/loop.h"

#include "os/clock.h"
#include "os/encoding.h"
#include "os/line_reader.h"
#include "usi/bench.h"
#include "usi/go.h"
#include "usi/go_mate.h"
#include "usi/inspect.h"
#include "usi/options.h"
#include "usi/play.h"
#include "usi/queue.h"

#include <stdlib.h>

typedef struct {
    Engine *engine;
    FILE *input;
    Queue queue;
    atomic_int status;
    int64_t last_answer_at;
} Loop;

// Returns false once the queue is closed and there is no search left to stop.
static bool route(Queue *queue, const char *line) {
    const char *arguments = line;
    const Word command = word_next(&arguments);
    if (word_is(command, "quit"))
        return queue_close(queue, true);
    if (word_is(command, "stop") || word_is(command, "gameover"))
        queue_stop(queue);
    if (queue->closed || word_is(command, "stop"))
        return true;
    if (word_is(command, "ponderhit"))
        queue_ponderhit(queue, arguments);
    else if (word_is(command, "isready"))
        queue_add_isready(queue, line);
    else if (command.length > 0)
        queue_add(queue, line);
    return true;
}

static void read_commands(void *argument) {
    Loop *loop = argument;
    Output *output = &loop->engine->output;
    LineReader reader = {.file = loop->input};
    LineStatus status;
    while ((status = line_reader_next(&reader)) == LINE_READ) {
        output_log_input(output, reader.line.data);
        // A path may really have a no-break space, but the name of a command cannot.
        if (!text_is_ascii(word_peek(reader.line.data)))
            line_reader_tidy_blanks(&reader);
        if (!route(&loop->queue, reader.line.data))
            break;
    }
    if (status == LINE_TOO_LONG) {
        output_notice(output,
                      "input line %zu is longer than the limit of %d bytes; reading no more",
                      reader.number, LINE_LIMIT);
        atomic_store(&loop->status, 1);
    }
    line_reader_destroy(&reader);
    queue_close(&loop->queue, false);
}

// Clients send "isready" first, and then there is nothing to do here. Without it, a running clock
// may not leave the time to map a large table, and the one at hand must serve.
static void prepare_for(Loop *loop, const GoCommand *go) {
    Engine *engine = loop->engine;
    const TimeControl *time = &go->times[engine->game.position.side];
    const int64_t slowest_mapping_ms = 4 * engine->settings.hash_megabytes;
    if (go->kind == GO_SEARCH)
        go_mate_return_table(engine);
    if (go->kind == GO_PERFT ||
        (time->running && time->remaining + time->byoyomi < slowest_mapping_ms))
        return;
    engine_prepare(engine);
    if (!time->running)
        loop->last_answer_at = clock_milliseconds();
}

static void run_go(Loop *loop, Job *job) {
    Engine *engine = loop->engine;
    const GoCommand *go = &job->go;
    if (job->has_error)
        output_notice(&engine->output, "go: %s", job->error.message);
    prepare_for(loop, go);
    queue_start_search(&loop->queue, job,
                       engine->settings.depth_limit || engine->settings.nodes_limit);

    // The clock has run since the line came, unless it had to wait for another answer.
    const int64_t started_at = max_int64(job->received_at, loop->last_answer_at);
    Reply reply = {0};
    if (go->kind == GO_SEARCH)
        go_search(engine, go, &job->signals, started_at, &reply);
    else if (go->kind == GO_MATE)
        go_mate(engine, go, &job->signals, started_at, &reply);
    else if (!job->has_error)
        inspect_perft(engine, go->depth, &job->signals.stop);
    queue_await_release(&loop->queue, job);
    reply_send(&reply, &engine->output);
    loop->last_answer_at = clock_milliseconds();
}

static void introduce(Output *output) {
    output_line(output, "id name Tokin " TOKIN_VERSION);
    output_line(output, "id author the Tokin project");
    options_declare(output);
    output_line(output, "usiok");
}

// Unknown commands are ignored, as the protocol asks.
static void run_command(Loop *loop, const char *arguments) {
    Engine *engine = loop->engine;
    const Word command = word_next(&arguments);
    Error error;
    if (word_is(command, "usi")) {
        introduce(&engine->output);
    } else if (word_is(command, "isready")) {
        go_mate_return_table(engine);
        engine_prepare(engine);
        searcher_touch_memory(&engine->searcher);
        output_line(&engine->output, "readyok");
        loop->last_answer_at = clock_milliseconds();
    } else if (word_is(command, "setoption")) {
        options_set(engine, arguments);
    } else if (word_is(command, "usinewgame")) {
        play_end_game(engine, GAME_END_UNTOLD);
        searcher_forget(&engine->searcher);
    } else if (word_is(command, "gameover")) {
        const Word result = word_next(&arguments);
        play_end_game(engine, result.length == 0        ? GAME_END_UNTOLD
                              : word_is(result, "lose") ? GAME_LOST
                                                        : GAME_NOT_LOST);
    } else if (word_is(command, "position")) {
        engine_set_position(engine, arguments);
    } else if (word_is(command, "d")) {
        inspect_board(engine);
    } else if (word_is(command, "moves")) {
        inspect_moves(engine);
    } else if (word_is(command, "eval")) {
        inspect_evaluation(engine);
    } else if (word_is(command, "bench")) {
        if (!bench_run(engine, arguments, &error))
            output_notice(&engine->output, "%s", error.message);
        loop->last_answer_at = clock_milliseconds();
    }
}

int loop_run(Engine *engine, FILE *input) {
    Loop loop = {.engine = engine, .input = input};
    queue_init(&loop.queue, &engine->output);
    Thread *reader = thread_start(read_commands, &loop);
    if (!reader) {
        output_notice(&engine->output, "the system has no thread to spare");
        queue_destroy(&loop.queue);
        return 1;
    }
    for (Job *job; (job = queue_take(&loop.queue)); queue_finish(&loop.queue)) {
        if (job->is_go)
            run_go(&loop, job);
        else
            run_command(&loop, job->line);
    }
    play_end_game(engine, GAME_END_UNTOLD);
    // A reader that still listens for "stop" may be waiting for input that never comes.
    if (queue_is_still_fed(&loop.queue))
        _Exit(atomic_load(&loop.status));
    thread_join(reader);
    queue_destroy(&loop.queue);
    return atomic_load(&loop.status);
}
