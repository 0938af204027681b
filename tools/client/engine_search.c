#include "client/engine_internal.h"

#include "client/interrupt.h"
#include "os/clock.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <string.h>

int64_t usi_engine_elapsed(const UsiEngine *engine) {
    return (clock_microseconds() - engine->asked_at + 500) / 1000;
}

static void send_stop(UsiEngine *engine) {
    if (!engine->stop_sent)
        channel_send(&engine->channel, "stop");
    engine->stop_sent = true;
}

static void send_search(UsiEngine *engine, UsiEngineState kind) {
    engine->state = kind;
    engine->stop_sent = false;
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
    if (foreseen && !go->infinite && engine->state == ENGINE_PONDERING) {
        engine->state = ENGINE_SEARCHING;
        engine->asked_at = clock_microseconds();
        channel_send(&engine->channel, "ponderhit");
        return;
    }

    text_clear(&engine->go_line);
    text_append(&engine->go_line, expected ? "go ponder" : "go");
    go_format(go, &engine->go_line);
    engine->root = game->position;
    if (expected)
        position_play(&engine->root, expected);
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
    if (engine->state == ENGINE_SEARCHING)
        send_stop(engine);
    else if (engine->state == ENGINE_DISCARDING && engine->deferred == ENGINE_SEARCHING)
        engine->stop_deferred = true;
    else
        switch_to(engine, ENGINE_IDLE);
}

static bool parse_reply(const char *fields, const Position *root, Reply *reply) {
    const Word word = word_next(&fields);
    *reply = (Reply){.move = sfen_parse_move(word)};
    if (word_is(word, "win")) {
        reply->kind = REPLY_DECLARE;
    } else if (word_is(word, "resign") || word_is(word, "(none)")) {
        // Engines that came from chess say "(none)" when they have no move.
        reply->kind = REPLY_RESIGN;
    } else if (reply->move == NO_MOVE) {
        return false;
    } else if (!legality_allows(root, reply->move)) {
        reply->kind = REPLY_ILLEGAL_MOVE;
    } else if (word_is(word_next(&fields), "ponder")) {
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
                    WORD_ARGS(word_rest(fields)),
                    state == ENGINE_IDLE ? "came unasked" : "is no move");
    return ENGINE_FAILED;
}

// USI has unknown lines passed over.
static UsiEngineEvent take_line(UsiEngine *engine, const char *line, Error *error) {
    const Word first = word_next(&line);
    if (word_is(first, "bestmove"))
        return take_reply(engine, line, error);
    if (!word_is(first, "info") ||
        (engine->state != ENGINE_SEARCHING && engine->state != ENGINE_PONDERING))
        return ENGINE_QUIET;
    info_parse(line, &engine->root, &engine->info);
    thinking_add(&engine->thinking, &engine->info);
    return ENGINE_INFO;
}

static UsiEngineEvent next_event(UsiEngine *engine, Error *error) {
    UsiEngineEvent event = ENGINE_QUIET;
    do {
        const char *line;
        if (!usi_engine_receive(engine, &line, error))
            return ENGINE_FAILED;
        if (line)
            event = take_line(engine, line, error);
    } while (event == ENGINE_QUIET && channel_has_backlog(&engine->channel));
    return event;
}

void usi_engine_wait(UsiEngine *const *engines, int count, Wakeup *wakeup, int64_t milliseconds) {
    Process *processes[PROCESS_WAIT_LIMIT];
    int running = 0;
    for (int i = 0; i < count && running < PROCESS_WAIT_LIMIT; i++) {
        if (channel_has_backlog(&engines[i]->channel))
            return;
        if (engines[i]->channel.process)
            processes[running++] = engines[i]->channel.process;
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

static bool await_idle(UsiEngine *engine, int64_t deadline, Error *error) {
    while (engine->state != ENGINE_IDLE) {
        const UsiEngineEvent event = next_event(engine, error);
        if (engine->state == ENGINE_IDLE ||
            !usi_engine_check_deadline(engine, deadline, "bestmove", error))
            break;
        if (event == ENGINE_QUIET)
            usi_engine_wait(&engine, 1, NULL,
                            min_int64(deadline - clock_milliseconds(), INTERRUPT_CHECK_INTERVAL));
    }
    if (engine->fault != ENGINE_SOUND)
        *error = engine->failure;
    return engine->fault == ENGINE_SOUND;
}

bool usi_engine_cancel(UsiEngine *engine, Error *error) {
    switch_to(engine, ENGINE_IDLE);
    return await_idle(engine, clock_milliseconds() + engine->patience, error);
}

bool usi_engine_search(UsiEngine *engine, const Game *game, const Go *go, Error *error) {
    usi_engine_go(engine, game, go);
    const int64_t limit = go_time_limit(go, game->position.side);
    return await_idle(engine,
                      limit == INT64_MAX ? limit : clock_milliseconds() + limit + engine->patience,
                      error);
}
