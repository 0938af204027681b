#include "play/turn.h"

#include "client/interrupt.h"
#include "client/recording.h"
#include "os/clock.h"
#include "play/players.h"
#include "play/words.h"

#include <string.h>

// Milliseconds. An engine may overstep its clock a little, for the time that its reply travels.
enum { TICK = 100, ENGINE_MARGIN = 500 };

void turn_hold(Session *session) {
    session->spent = session_elapsed(session);
    session->is_running = false;
    players_silence(session);
}

static void note_change(Session *session) {
    session->is_running = false;
    session->spent = 0;
    session->question = ASKED_NOTHING;
    session->picked = NOTHING_PICKED;
    memset(session->marks, 0, sizeof session->marks);
    session->board_is_news = session->status_is_news = session->needs_keeping = true;
}

void turn_restart(Session *session) {
    sheet_apply_rules(&session->sheet, session_rules(session));
    text_clear(&session->thinking);
    note_change(session);
}

static void announce_result(Session *session) {
    const Color winner = sheet_node(&session->sheet, session->sheet.live)->finish.winner;
    players_silence(session);
    for (Color color = BLACK; color <= WHITE; color++) {
        Player *player = &session->players[session_role(session, color)];
        Error unused; // an engine that fails now is started anew for the next game
        if (!session_is_human(session, color) && player->is_briefed)
            usi_engine_game_over(&player->engine, color, winner, &unused);
    }
    players_forget(session);
}

static void sign_sheet(Session *session) {
    static const char *const keys[COLOR_COUNT] = {HEADER_BLACK, HEADER_WHITE};
    Record *record = &session->sheet.record;
    if (session->sheet.game.length > 0)
        return;
    if (!record_header(record, HEADER_START))
        record_set_header(record, HEADER_START, clock_calendar().text);
    for (Color color = BLACK; color <= WHITE; color++) {
        Text name = {0};
        session_append_name(session, color, &name);
        if (name.length > 0 && !record_header(record, keys[color]))
            record_set_header(record, keys[color], name.data);
        text_destroy(&name);
    }
}

void turn_play(Session *session, Move move) {
    Error unused;
    if (session->players[ADVISER].engine.state != ENGINE_IDLE)
        usi_engine_cancel(&session->players[ADVISER].engine, &unused);
    sign_sheet(session);
    const bool is_on_the_clock = !sheet_is_browsed(&session->sheet);
    sheet_play(&session->sheet, move, is_on_the_clock ? session_elapsed(session) : 0);
    sheet_apply_rules(&session->sheet, session_rules(session));
    session->is_paused = false;
    note_change(session);
    if (sheet_is_over(&session->sheet))
        announce_result(session);
}

void turn_end(Session *session, Finish finish) {
    sheet_end(&session->sheet, finish);
    session->is_paused = false;
    note_change(session);
    announce_result(session);
}

void turn_declare(Session *session) {
    const Color side = session_position(session)->side;
    const Finish finishes[] = {[DECLARATION_LOSES] = {FINISH_FOUL, color_other(side)},
                               [DECLARATION_DRAWS] = {FINISH_IMPASSE, COLOR_COUNT},
                               [DECLARATION_WINS] = {FINISH_DECLARATION, side}};
    turn_end(session,
             finishes[impasse_declare(session_position(session), session_rules(session).impasse)]);
}

// A failure of the machinery is nobody's defeat.
static void pause_for_failure(Session *session, const Error *error) {
    turn_hold(session);
    session->is_paused = session->status_is_news = true;
    say(session, "%s", error->message);
    say(session, TR(session, "'go' starts the engine again.", "「go」でエンジンを再起動します。"));
}

static void start_turn(Session *session) {
    Error error;
    if (!players_prepare(session, &error)) {
        pause_for_failure(session, &error);
        return;
    }
    session->is_running = true;
    session->running_since = clock_milliseconds();
    const Color side = session_position(session)->side;
    if (session_is_human(session, side))
        return;
    // An engine starts its search afresh, so it gets its time afresh.
    session->spent = 0;
    const Role role = session_role(session, side);
    const Go go = player_limits(session, role, side);
    usi_engine_go(&session->players[role].engine, &session->sheet.game, &go);
}

static void describe_thinking(Session *session, const UsiEngine *engine) {
    if (engine->thinking.count == 0)
        return;
    text_clear(&session->thinking);
    words_append_opinion(session, engine->thinking.lines, &session->thinking);
}

static void take_move(Session *session, Role role) {
    UsiEngine *engine = &session->players[role].engine;
    const Reply reply = engine->reply;
    const Color side = session_position(session)->side;
    describe_thinking(session, engine);
    Error error;
    if (reply.kind == REPLY_RESIGN) {
        turn_end(session, (Finish){FINISH_RESIGNATION, color_other(side)});
    } else if (reply.kind == REPLY_DECLARE) {
        turn_declare(session);
    } else if (!usi_engine_check_reply(engine, &error)) {
        pause_for_failure(session, &error);
    } else {
        const NodeId before = session->sheet.shown;
        Evaluation evaluation;
        const bool is_scored = reply_evaluation(engine, &evaluation);
        turn_play(session, reply.move);
        if (is_scored)
            record_set_evaluation(&session->sheet.record,
                                  record_find_move(&session->sheet.record, before, reply.move),
                                  &evaluation);
        if (session->settings.values[SET_PONDER] && reply.ponder && session_is_in_play(session)) {
            const Go go = player_limits(session, role, side);
            usi_engine_ponder(engine, &session->sheet.game, reply.ponder, &go);
        }
    }
}

static void take_hint(Session *session, const UsiEngine *engine) {
    const Move move = engine->reply.move;
    if (engine->reply.kind == REPLY_DECLARE) {
        say(session,
            TR(session, "Hint: 'declare' a win.", "ヒント：「declare」で入玉宣言できます。"));
        return;
    }
    if (engine->reply.kind != REPLY_MOVE) {
        say(session,
            TR(session, "The engine sees no move worth playing.", "有効な手がありません。"));
        return;
    }
    Text hint = {0};
    text_format(&hint, TR(session, "Hint: %s", "ヒント：%s"), words_move(session, move).text);
    const Info *line = thinking_line_of(&engine->thinking, move);
    if (line) {
        text_append(&hint, "  (");
        words_append_opinion(session, line, &hint);
        text_append_char(&hint, ')');
    }
    say_and_destroy(session, &hint);
    session->marks[move_to(move)] = move_promotes(move) ? '+' : '*';
    if (!move_is_drop(move))
        session->marks[move_from(move)] = '<';
}

static bool is_overdue(const Session *session, Role role) {
    const UsiEngine *engine = &session->players[role].engine;
    const Color side = session_position(session)->side;
    const bool owes_reply = engine->state == ENGINE_SEARCHING ||
                            (engine->state == ENGINE_DISCARDING && session_awaits_engine(session) &&
                             role == session_role(session, side));
    if (!owes_reply || usi_engine_elapsed(engine) < engine->patience)
        return false;
    const Go go = player_limits(session, role, side);
    return usi_engine_elapsed(engine) - engine->patience > go_time_limit(&go, side);
}

static bool listen_to(Session *session, Role role) {
    UsiEngine *engine = &session->players[role].engine;
    if (!session->players[role].is_started || engine->fault != ENGINE_SOUND)
        return false;
    Error error;
    UsiEngineEvent event = usi_engine_poll(engine, 0, &error);
    if (event == ENGINE_QUIET && is_overdue(session, role)) {
        usi_engine_fail(engine, ENGINE_HUNG, &error, "hung: it did not move in time");
        event = ENGINE_FAILED;
    }
    if (event == ENGINE_FAILED && role != ADVISER && session_is_in_play(session))
        pause_for_failure(session, &error);
    else if (event == ENGINE_FAILED)
        say(session, "%s", error.message);
    else if (event == ENGINE_REPLIED && role == ADVISER)
        take_hint(session, engine);
    else if (event == ENGINE_REPLIED)
        take_move(session, role);
    else if (event == ENGINE_INFO && role != ADVISER && engine->state == ENGINE_SEARCHING)
        describe_thinking(session, engine);
    return event != ENGINE_QUIET;
}

static void watch_clock(Session *session) {
    const Color side = session_position(session)->side;
    GameClock clocks[COLOR_COUNT];
    sheet_clocks(&session->sheet, session->settings.controls, clocks);
    const int64_t margin = session_is_human(session, side) ? 0 : ENGINE_MARGIN;
    if (session_elapsed(session) - margin > game_clock_allowance(&clocks[side]))
        turn_end(session, (Finish){FINISH_TIMEOUT, color_other(side)});
}

// The clock stands still while the program is suspended, as by Ctrl-Z.
static void excuse_suspension(Session *session) {
    const int64_t now = clock_milliseconds();
    if (session->suspensions != interrupt_suspensions())
        session->running_since += now - max_int64(session->last_look, session->running_since);
    session->suspensions = interrupt_suspensions();
    session->last_look = now;
}

bool turn_advance(Session *session) {
    excuse_suspension(session);
    if (session_is_in_play(session) && !session->is_running)
        start_turn(session);
    if (session->is_running)
        watch_clock(session);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (listen_to(session, role))
            return true;
    return false;
}

bool turn_is_busy(const Session *session) {
    return session_awaits_engine(session) || session->players[ADVISER].engine.state != ENGINE_IDLE;
}

void turn_wait(Session *session, Wakeup *wakeup) {
    UsiEngine *engines[ROLE_COUNT];
    for (Role role = 0; role < ROLE_COUNT; role++)
        engines[role] = &session->players[role].engine;
    usi_engine_wait(engines, ROLE_COUNT, wakeup, TICK);
}
