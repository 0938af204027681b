#include "client/usi_engine.h"

#include "client/interrupt.h"
#include "client/launcher.h"
#include "os/clock.h"
#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

// Milliseconds for an engine to exit by itself.
enum { QUIT_GRACE = 2000, CRASH_GRACE = 1000 };

enum { MAX_REVIVALS = 3 };

#define NEVER INT64_MAX

bool usi_engine_fail(UsiEngine *engine, UsiEngineFault fault, Error *error, const char *format,
                     ...) {
    if (engine->fault == ENGINE_SOUND) {
        Text message = {0};
        text_format(&message, "%.100s ", text_string(&engine->name));
        va_list arguments;
        va_start(arguments, format);
        text_vformat(&message, tr(format), arguments);
        va_end(arguments);
        error_format(&engine->failure, "%s", text_string(&message));
        text_destroy(&message);

        channel_close(&engine->channel, 0, NULL);
        channel_note(&engine->channel, engine->failure.message);
        engine->fault = fault;
        engine->state = ENGINE_IDLE;
    }
    *error = engine->failure;
    return false;
}

bool usi_engine_check_reply(UsiEngine *engine, Error *error) {
    const Move move = engine->reply.move;
    return engine->reply.kind != REPLY_ILLEGAL_MOVE ||
           usi_engine_fail(engine, ENGINE_TALKED_NONSENSE, error, "chose the illegal move %s: %s",
                           sfen_of_move(move).text,
                           legality_explain(legality_foul(&engine->root, move)));
}

static void note_crash(UsiEngine *engine, Error *error) {
    Text fate = {0};
    channel_close(&engine->channel, CRASH_GRACE, &fate);
    if (engine->channel.complaint.length > 0)
        text_format(&fate, tr(" after saying '%.200s'"), engine->channel.complaint.data);
    usi_engine_fail(engine, ENGINE_CRASHED, error, "crashed: it %s", text_string(&fate));
    text_destroy(&fate);
}

// Never waits. Leaves *line NULL if there is none yet, and fails if the engine has.
static bool receive(UsiEngine *engine, const char **line, Error *error) {
    *line = NULL;
    const ChannelStatus status = channel_receive(&engine->channel, line);
    if (status == CHANNEL_ENDED)
        note_crash(engine, error);
    else if (status == CHANNEL_FLOODED)
        usi_engine_fail(engine, ENGINE_FLOODED, error, "flooded its output");
    return status == CHANNEL_LINE || status == CHANNEL_QUIET;
}

static bool heed_interrupt(UsiEngine *engine, Error *error) {
    return !interrupt_requested() ||
           usi_engine_fail(engine, ENGINE_INTERRUPTED, error, "was interrupted");
}

static void read_introduction(UsiEngine *engine, const char *line) {
    const StringView first = word_next(&line);
    UsiEngineOption option;
    if (view_is(first, "id")) {
        const StringView key = word_next(&line);
        if (view_is(key, "name") && word_rest(line).length > 0)
            text_set(&engine->name, word_rest(line));
        else if (view_is(key, "author"))
            text_set(&engine->author, word_rest(line));
    } else if (view_is(first, "option") && engine->option_count < ENGINE_MAX_OPTIONS &&
               usi_engine_option_parse(line, &option)) {
        engine->options = memory_grow(engine->options, &engine->option_capacity,
                                      engine->option_count + 1, sizeof option);
        engine->options[engine->option_count++] = option;
    }
}

static bool ask(UsiEngine *engine, const char *question, const char *answer, Error *error) {
    channel_renew(&engine->channel);
    channel_send(&engine->channel, question);
    const int64_t deadline = clock_milliseconds() + engine->patience;
    const bool introducing = strcmp(question, "usi") == 0;
    for (const char *line; receive(engine, &line, error);) {
        if (line && view_is(word_peek(line), answer))
            return true;
        if (line && introducing)
            read_introduction(engine, line);
        if (!heed_interrupt(engine, error))
            break;
        if (clock_milliseconds() >= deadline)
            return usi_engine_fail(engine, ENGINE_HUNG, error, "hung: no '%s' came within %g s",
                                   answer, (double)engine->patience / 1000);
        if (!line)
            usi_engine_wait(&engine, 1, NULL,
                            min_int64(deadline - clock_milliseconds(), INTERRUPT_CHECK_INTERVAL));
    }
    return false;
}

static bool launch(UsiEngine *engine, const UsiEngineSetup *setup, Error *error) {
    Launcher launcher;
    const bool ok =
        launcher_init(&launcher, setup->command, setup->arguments, setup->folder, error) &&
        channel_open(&engine->channel, launcher.arguments, launcher.folder.data, error);
    text_append(&engine->name, launcher.words.data);
    text_append(&engine->folder, text_string(&launcher.folder));
    engine->folder_was_given = setup->folder != NULL;
    launcher_destroy(&launcher);
    if (!ok) {
        engine->fault = ENGINE_CRASHED;
        engine->failure = *error;
        channel_note(&engine->channel, error->message);
    }
    return ok;
}

bool usi_engine_start(UsiEngine *engine, const UsiEngineSetup *setup, Error *error) {
    *engine =
        (UsiEngine){.channel.log = setup->log,
                    .stop_at = NEVER,
                    .hung_at = NEVER,
                    .patience = setup->patience > 0 ? setup->patience : ENGINE_DEFAULT_PATIENCE};
    if (!launch(engine, setup, error) || !ask(engine, "usi", "usiok", error))
        return false;
    for (size_t i = 0; i < setup->option_count; i++)
        if (!usi_engine_choose_option(engine, setup->options[i], error))
            return false;
    usi_engine_offer_margins(engine, INT64_MAX);
    engine->knows_only_byoyomi = strncmp(text_string(&engine->name), "gpsshogi", 8) == 0;
    return usi_engine_synchronize(engine, error);
}

void usi_engine_destroy(UsiEngine *engine) {
    usi_engine_stop(engine);
    channel_send(&engine->channel, "quit");
    channel_close(&engine->channel, QUIT_GRACE, NULL);
    channel_destroy(&engine->channel);
    for (size_t i = 0; i < engine->option_count; i++)
        usi_engine_option_destroy(&engine->options[i]);
    free(engine->options);
    thinking_destroy(&engine->thinking);
    text_destroy(&engine->name);
    text_destroy(&engine->author);
    text_destroy(&engine->folder);
    text_destroy(&engine->position_line);
    text_destroy(&engine->go_line);
    *engine = (UsiEngine){0};
}

bool usi_engine_restart(UsiEngine *engine, const UsiEngineSetup *setup, Error *error) {
    UsiEngine old = *engine;
    channel_close(&old.channel, 0, NULL);
    if (!usi_engine_start(engine, setup, error)) {
        usi_engine_destroy(engine);
        *engine = old;
        engine->fault = ENGINE_CRASHED;
        engine->failure = *error;
        engine->state = ENGINE_IDLE;
        return false;
    }
    for (size_t i = 0; i < old.option_count; i++)
        if (old.options[i].value)
            usi_engine_set_option(engine, old.options[i].name, old.options[i].value);
    usi_engine_destroy(&old);
    return usi_engine_synchronize(engine, error);
}

bool usi_engine_revive(UsiEngine *engine, const UsiEngineSetup *setup, int *attempts,
                       Error *error) {
    *error = engine->failure;
    while (*attempts < MAX_REVIVALS) {
        ++*attempts;
        if (usi_engine_restart(engine, setup, error) && usi_engine_new_game(engine, error))
            return true;
    }
    return false;
}

bool usi_engine_synchronize(UsiEngine *engine, Error *error) {
    return usi_engine_cancel(engine, error) && ask(engine, "isready", "readyok", error);
}

bool usi_engine_new_game(UsiEngine *engine, Error *error) {
    if (!usi_engine_synchronize(engine, error))
        return false;
    channel_send(&engine->channel, "usinewgame");
    return true;
}

bool usi_engine_game_over(UsiEngine *engine, Color side, Color winner, Error *error) {
    if (!usi_engine_cancel(engine, error))
        return false;
    channel_send(&engine->channel, winner == COLOR_COUNT ? "gameover draw"
                                   : winner == side      ? "gameover win"
                                                         : "gameover lose");
    return true;
}

void usi_engine_transcript(const UsiEngine *engine, Text *text) {
    channel_transcript(&engine->channel, text);
}

int64_t usi_engine_elapsed(const UsiEngine *engine) {
    return (clock_microseconds() - engine->asked_at + 500) / 1000;
}

static void send_stop(UsiEngine *engine) {
    if (engine->stop_sent)
        return;
    channel_send(&engine->channel, "stop");
    engine->stop_sent = true;
    engine->hung_at = clock_milliseconds() + engine->patience;
}

static void send_search(UsiEngine *engine, UsiEngineState kind) {
    engine->state = kind;
    engine->stop_sent = false;
    engine->hung_at = NEVER;
    if (kind == ENGINE_IDLE)
        return;
    channel_renew(&engine->channel);
    channel_send(&engine->channel, text_string(&engine->position_line));
    channel_send(&engine->channel, text_string(&engine->go_line));
    if (engine->stop_deferred)
        send_stop(engine);
}

// Not every engine reads commands while it owes a reply, so the next search waits for that.
static void switch_to(UsiEngine *engine, UsiEngineState next) {
    engine->stop_deferred = false;
    if (engine->state == ENGINE_IDLE) {
        send_search(engine, engine->fault == ENGINE_SOUND ? next : ENGINE_IDLE);
        return;
    }
    send_stop(engine);
    engine->state = ENGINE_DISCARDING;
    engine->deferred = next;
}

static void begin(UsiEngine *engine, const Game *game, Move expected, const Go *go) {
    Text position = {0};
    text_append(&position, "position ");
    game_format(game, &position);
    if (expected)
        text_format(&position, "%s %s", game->length == 0 ? " moves" : "",
                    sfen_of_move(expected).text);
    const bool foreseen =
        !expected && strcmp(text_string(&position), text_string(&engine->position_line)) == 0;
    text_destroy(&engine->position_line);
    engine->position_line = position;
    engine->stop_at = go->deadline > 0 && !expected ? clock_milliseconds() + go->deadline : NEVER;
    engine->grace = go->grace > 0 ? go->grace : engine->patience;
    if (foreseen && !go->infinite && engine->state == ENGINE_PONDERING) {
        engine->state = ENGINE_SEARCHING;
        engine->asked_at = clock_microseconds();
        channel_send(&engine->channel, "ponderhit");
        return;
    }

    engine->root = game->position;
    if (expected)
        position_play(&engine->root, expected);
    const Go told = engine->knows_only_byoyomi ? go_as_byoyomi(*go, engine->root.side) : *go;
    text_clear(&engine->go_line);
    text_append(&engine->go_line, expected ? "go ponder" : "go");
    go_format(&told, &engine->go_line);
    thinking_clear(&engine->thinking);
    engine->asked_at = clock_microseconds();
    switch_to(engine, expected ? ENGINE_PONDERING : ENGINE_SEARCHING);
}

void usi_engine_go(UsiEngine *engine, const Game *game, const Go *go) {
    begin(engine, game, NO_MOVE, go);
}

void usi_engine_ponder(UsiEngine *engine, const Game *game, Move expected, const Go *go) {
    assert(legality_allows(&game->position, expected));
    begin(engine, game, expected, go);
}

void usi_engine_stop(UsiEngine *engine) {
    engine->stop_at = NEVER;
    if (engine->state == ENGINE_SEARCHING)
        send_stop(engine);
    else if (engine->state == ENGINE_DISCARDING && engine->deferred == ENGINE_SEARCHING)
        engine->stop_deferred = true;
    else
        switch_to(engine, ENGINE_IDLE);
}

static bool parse_reply(const char *fields, const Position *root, Reply *reply) {
    const StringView word = word_next(&fields);
    *reply = (Reply){.move = sfen_parse_move(word)};
    if (view_is(word, "win")) {
        reply->kind = REPLY_DECLARE;
    } else if (view_is(word, "resign") || view_is(word, "(none)")) {
        // Engines that came from chess say "(none)" when they have no move.
        reply->kind = REPLY_RESIGN;
    } else if (reply->move == NO_MOVE) {
        return false;
    } else if (!legality_allows(root, reply->move)) {
        reply->kind = REPLY_ILLEGAL_MOVE;
    } else if (view_is(word_next(&fields), "ponder")) {
        Position after = *root;
        position_play(&after, reply->move);
        const Move ponder = sfen_parse_move(word_next(&fields));
        reply->ponder = ponder && legality_allows(&after, ponder) ? ponder : NO_MOVE;
    }
    return true;
}

static UsiEngineEvent take_reply(UsiEngine *engine, const char *fields, Error *error) {
    const UsiEngineState state = engine->state;
    if (state == ENGINE_DISCARDING || state == ENGINE_PONDERING) {
        // A ponder that ends by itself breaks the protocol, but harmlessly: it counts as a miss.
        send_search(engine, state == ENGINE_DISCARDING ? engine->deferred : ENGINE_IDLE);
        return ENGINE_QUIET;
    }
    if (state == ENGINE_SEARCHING && parse_reply(fields, &engine->root, &engine->reply)) {
        engine->reply.elapsed = usi_engine_elapsed(engine);
        engine->state = ENGINE_IDLE;
        return ENGINE_REPLIED;
    }
    usi_engine_fail(engine, ENGINE_TALKED_NONSENSE, error, "talked nonsense: 'bestmove %.*s' %s",
                    VIEW_ARGS(word_rest(fields)),
                    state == ENGINE_IDLE ? tr("came unasked") : tr("is no move"));
    return ENGINE_FAILED;
}

// USI has unknown lines passed over.
static UsiEngineEvent take_line(UsiEngine *engine, const char *line, Error *error) {
    const StringView first = word_next(&line);
    if (view_is(first, "bestmove"))
        return take_reply(engine, line, error);
    if (!view_is(first, "info") ||
        (engine->state != ENGINE_SEARCHING && engine->state != ENGINE_PONDERING))
        return ENGINE_QUIET;
    info_parse(line, &engine->root, &engine->info);
    thinking_add(&engine->thinking, &engine->info);
    return ENGINE_INFO;
}

// False if the engine has hung. Lines that have come already may hold its reply.
static bool keep_deadline(UsiEngine *engine, Error *error) {
    const int64_t now = clock_milliseconds();
    if (engine->state == ENGINE_IDLE)
        return true;
    if (now >= engine->stop_at) {
        usi_engine_stop(engine);
        engine->hung_at = min_int64(engine->hung_at, now + engine->grace);
    }
    return now < engine->hung_at || channel_has_backlog(&engine->channel) ||
           usi_engine_fail(engine, ENGINE_HUNG, error, "hung: it did not answer 'stop'");
}

static UsiEngineEvent next_event(UsiEngine *engine, Error *error) {
    UsiEngineEvent event = ENGINE_QUIET;
    do {
        const char *line;
        if (!receive(engine, &line, error))
            return ENGINE_FAILED;
        if (line)
            event = take_line(engine, line, error);
    } while (event == ENGINE_QUIET && channel_has_backlog(&engine->channel));
    return keep_deadline(engine, error) ? event : ENGINE_FAILED;
}

void usi_engine_wait(UsiEngine *const *engines, int count, Wakeup *wakeup, int64_t milliseconds) {
    Process *processes[PROCESS_WAIT_LIMIT];
    int running = 0;
    for (int i = 0; i < count && running < PROCESS_WAIT_LIMIT; i++) {
        const UsiEngine *engine = engines[i];
        if (channel_has_backlog(&engine->channel))
            return;
        if (engine->channel.process)
            processes[running++] = engine->channel.process;
        if (engine->state != ENGINE_IDLE)
            milliseconds = min_int64(milliseconds, min_int64(engine->stop_at, engine->hung_at) -
                                                       clock_milliseconds());
    }
    process_wait(processes, running, wakeup, milliseconds);
}

UsiEngineEvent usi_engine_poll(UsiEngine *engine, int64_t milliseconds, Error *error) {
    const int64_t start = clock_milliseconds();
    for (;;) {
        const UsiEngineEvent event = next_event(engine, error);
        const int64_t left = milliseconds - (clock_milliseconds() - start);
        if (event != ENGINE_QUIET || left <= 0 || interrupt_requested())
            return event;
        usi_engine_wait(&engine, 1, NULL, min_int64(left, INTERRUPT_CHECK_INTERVAL));
    }
}

static bool await_idle(UsiEngine *engine, Error *error) {
    while (engine->state != ENGINE_IDLE) {
        const UsiEngineEvent event = next_event(engine, error);
        if (engine->state != ENGINE_IDLE && heed_interrupt(engine, error) && event == ENGINE_QUIET)
            usi_engine_wait(&engine, 1, NULL, INTERRUPT_CHECK_INTERVAL);
    }
    if (engine->fault != ENGINE_SOUND)
        *error = engine->failure;
    return engine->fault == ENGINE_SOUND;
}

bool usi_engine_cancel(UsiEngine *engine, Error *error) {
    switch_to(engine, ENGINE_IDLE);
    return await_idle(engine, error);
}

bool usi_engine_search(UsiEngine *engine, const Game *game, const Go *go, Error *error) {
    Go bounded = *go;
    const int64_t limit = go_time_limit(go, game->position.side);
    if (go->deadline == 0 && limit != INT64_MAX)
        bounded.deadline = max_int64(limit, 1);
    usi_engine_go(engine, game, &bounded);
    return await_idle(engine, error);
}
