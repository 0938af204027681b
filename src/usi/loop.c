// One thread reads commands, so that "stop" is heard at once. Another carries them out in order.
#include "usi/loop.h"

#include "os/clock.h"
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
    int unknown_in_a_row;
} Loop;

// Past this many, the input is some other kind of file.
enum { NAMED_UNKNOWN_COMMANDS = 10 };

static void refuse_arguments(Output *output, Word command, const char *arguments) {
    const Word extra = word_peek(arguments);
    if (extra.length > 0)
        output_notice(output, "%.*s: unknown word '%.*s'", WORD_ARGS(command), WORD_ARGS(extra));
}

// Returns false once the queue is closed and there is no search left to stop.
static bool route(Queue *queue, const char *line) {
    const char *arguments = line;
    const Word command = word_next(&arguments);
    if (word_is(command, "quit") || word_is(command, "stop") || word_is(command, "isready"))
        refuse_arguments(queue->output, command, arguments);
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

// Returns whether more can be read.
static bool refuse_line(Loop *loop, LineReader *reader) {
    Output *output = &loop->engine->output;
    output_notice(output, "input line %zu is longer than the limit of %d bytes", reader->number,
                  LINE_LIMIT);
    const Word command = word_peek(reader->line.data);
    if (!loop->queue.closed && (word_is(command, "go") || word_is(command, "position")))
        queue_add_too_long(&loop->queue, word_is(command, "go") ? "go" : "position");
    if (line_reader_skip_rest(reader))
        return true;
    output_notice(output, "input line %zu does not end; reading no more", reader->number);
    atomic_store(&loop->status, 1);
    return false;
}

static bool accept_line(Loop *loop, LineReader *reader) {
    output_log_input(&loop->engine->output, reader->line.data);
    // A path may really have a no-break space, but no other command can.
    if (!word_is(word_peek(reader->line.data), "setoption"))
        line_reader_tidy_blanks(reader);
    return route(&loop->queue, reader->line.data);
}

static void read_commands(void *argument) {
    Loop *loop = argument;
    LineReader reader = {.file = loop->input};
    for (LineStatus status; (status = line_reader_next(&reader)) != LINE_END;)
        if (!(status == LINE_READ ? accept_line : refuse_line)(loop, &reader))
            break;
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
    loop->unknown_in_a_row = 0;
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

static void help(Output *output) {
    static const char *const lines[] = {
        "usi                            name the engine and list its options",
        "isready                        get ready, then answer readyok",
        "setoption name NAME value V    set an option",
        "usinewgame                     forget the last game",
        "position startpos|sfen SFEN [moves 7g7f ...]",
        "go                             search until stop, or within these limits:",
        "    depth N, nodes N, movetime MS, infinite, ponder, searchmoves MOVE ...,",
        "    btime MS, wtime MS, binc MS, winc MS, byoyomi MS, movestogo N",
        "go mate MS|infinite            solve a mate by checks",
        "go perft N                     count the move sequences of N plies",
        "stop                           end the search, which then answers",
        "ponderhit                      the expected move was played: start the clock",
        "gameover [win|lose|draw]       stop, and learn from the game",
        "d                              show the board and the state of the game",
        "moves                          list the legal moves",
        "eval                           show the static evaluation",
        "bench [DEPTH]                  search fixed positions; print nodes and speed",
        "help                           show this list",
        "quit                           end the program",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        output_line(output, "%s", lines[i]);
}

static void end_game(Engine *engine, const char *arguments) {
    const Word result = word_peek(arguments);
    const GameEnd end = word_is(result, "lose")                             ? GAME_LOST
                        : word_is(result, "win") || word_is(result, "draw") ? GAME_NOT_LOST
                                                                            : GAME_END_UNTOLD;
    if (end != GAME_END_UNTOLD)
        word_next(&arguments);
    refuse_arguments(&engine->output, word_of("gameover"), arguments);
    play_end_game(engine, end);
}

static void run_command(Loop *loop, const char *arguments) {
    Engine *engine = loop->engine;
    const Word command = word_next(&arguments);
    Error error;
    static const char *const plain[] = {"usi", "usinewgame", "d", "moves", "eval", "help"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (word_is(command, plain[i]))
            refuse_arguments(&engine->output, command, arguments);
    const int unknown_before = loop->unknown_in_a_row;
    loop->unknown_in_a_row = 0;
    if (word_is(command, "help")) {
        help(&engine->output);
    } else if (word_is(command, "usi")) {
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
        end_game(engine, arguments);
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
    } else if (!word_is(command, "debug") && !word_is(command, "register")) {
        loop->unknown_in_a_row = min_int(unknown_before, NAMED_UNKNOWN_COMMANDS) + 1;
        if (unknown_before < NAMED_UNKNOWN_COMMANDS)
            output_notice(&engine->output, "unknown command '%.*s'; 'help' lists the commands",
                          WORD_ARGS(command));
        else if (unknown_before == NAMED_UNKNOWN_COMMANDS)
            output_notice(&engine->output, "more unknown commands follow");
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
        else if (job->is_too_long)
            engine->has_position = false;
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
