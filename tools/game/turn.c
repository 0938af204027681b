#include "game/live.h"

#include "cli/printable.h"
#include "client/interrupt.h"
#include "client/recording.h"
#include "game/ladder.h"
#include "os/clock.h"
#include "shogi/handicap.h"

// Milliseconds. An engine may overstep its clock a little, for the time that its reply travels.
enum { TICK = 100, ENGINE_MARGIN = 500 };

static void notify(LiveGame *live, LiveEvent event, const UsiEngine *engine, const Error *error) {
    live->notify(live->context, event, engine, error);
}

void live_destroy(LiveGame *live) {
    for (EngineRole role = 0; role < ROLE_COUNT; role++)
        usi_engine_destroy(&live->engines[role].engine);
    game_tree_destroy(&live->tree);
    text_destroy(&live->home);
    text_destroy(&live->source);
    text_destroy(&live->autosaved);
}

Rules live_rules(const LiveGame *live) {
    static const ImpasseRule rules[][2] = {
        [RULE_27] = {IMPASSE_27_POINTS, IMPASSE_27_POINTS_HANDICAP},
        [RULE_24] = {IMPASSE_24_POINTS, IMPASSE_24_POINTS_HANDICAP},
        [RULE_TRY] = {IMPASSE_TRY, IMPASSE_TRY},
        [RULE_NONE] = {IMPASSE_NO_RULE, IMPASSE_NO_RULE},
    };
    const int *values = live->settings.values;
    const Handicap handicap = handicap_of(&live->tree.record.start);
    const bool is_handicap = handicap_gives_pieces(handicap);
    return (Rules){rules[values[SET_RULE]][is_handicap], values[SET_LIMIT]};
}

void live_append_name(const LiveGame *live, Color color, Text *text) {
    const PlaySettings *settings = &live->settings;
    if (live_is_human(live, color)) {
        if (settings->values[SET_PLAY] != PLAY_BOTH)
            append_printable(text, settings->texts[SET_NAME]);
        return;
    }
    const UsiEngine *engine = &live->engines[live_role(live, color)].engine;
    append_printable(text, text_string(&engine->name));
    if (settings->values[SET_LEVEL] < FULL_STRENGTH && usi_engine_find_option(engine, LEVEL_OPTION))
        text_format(text, tr(", level %d"), settings->values[SET_LEVEL]);
}

int64_t live_elapsed(const LiveGame *live) {
    return live->spent + (live->is_running ? clock_milliseconds() - live->running_since : 0);
}

// False if the engine has no option that takes the level.
static bool set_level(UsiEngine *engine, int level) {
    char value[16];
    snprintf(value, sizeof value, "%d", level);
    const UsiEngineOption *option = usi_engine_find_option(engine, LEVEL_OPTION);
    Error unsuitable;
    if (!option || !usi_engine_option_check(option, value, &unsuitable))
        return false;
    usi_engine_set_option(engine, LEVEL_OPTION, value);
    return true;
}

static void offer_level(LiveGame *live, EngineSlot *slot) {
    const int level = live->settings.values[SET_LEVEL];
    if (set_level(&slot->engine, level) || level == FULL_STRENGTH ||
        slot->refused_level == level + 1)
        return;
    slot->refused_level = level + 1;
    notify(live, LIVE_LEVEL_IGNORED, &slot->engine, NULL);
}

static void set_up(LiveGame *live, EngineRole role) {
    const PlaySettings *settings = &live->settings;
    EngineSlot *slot = &live->engines[role];
    usi_engine_offer_conditions(&slot->engine, live_rules(live),
                                role != HINT_ENGINE && settings->values[SET_PONDER]);
    if (role == HINT_ENGINE)
        set_level(&slot->engine, FULL_STRENGTH);
    else if (settings->is_chosen[SET_LEVEL])
        offer_level(live, slot);
}

static bool prepare_engine(LiveGame *live, EngineRole role, Error *error) {
    EngineSlot *slot = &live->engines[role];
    if (!slot->is_started || slot->engine.fault != ENGINE_SOUND) {
        usi_engine_destroy(&slot->engine);
        slot->is_set_up = false;
        slot->is_started = usi_engine_start(&slot->engine, &slot->setup, error);
    }
    if (slot->is_started && !slot->is_set_up && usi_engine_cancel(&slot->engine, error)) {
        set_up(live, role);
        slot->is_set_up = usi_engine_new_game(&slot->engine, error);
    }
    return slot->is_set_up;
}

bool live_prepare_engines(LiveGame *live, Error *error) {
    for (Color color = BLACK; color <= WHITE; color++)
        if (!live_is_human(live, color) && !prepare_engine(live, live_role(live, color), error))
            return false;
    return true;
}

static void silence_engines(LiveGame *live) {
    for (EngineSlot *slot = live->engines; slot < live->engines + ROLE_COUNT; slot++) {
        Error error;
        if (slot->engine.state != ENGINE_IDLE && !usi_engine_cancel(&slot->engine, &error))
            notify(live, LIVE_ENGINE_FAILED, NULL, &error);
    }
}

void live_forget_game(LiveGame *live) {
    for (EngineRole role = 0; role < ROLE_COUNT; role++)
        live->engines[role].is_set_up = false;
}

static Go limits_of(const LiveGame *live, EngineRole role, Color side) {
    const PlaySettings *settings = &live->settings;
    // Byoyomi is the one way to give a time for a move that every engine knows.
    const Go untimed = {.has_clocks = true, .byoyomi = settings->values[SET_THINK]};
    GameClock clocks[COLOR_COUNT];
    game_tree_clocks(&live->tree, settings->controls, clocks);
    Go go = game_clock_go(clocks, side);
    go.depth = settings->values[SET_DEPTH];
    go = role != HINT_ENGINE && (go.has_clocks || go.depth) ? go : untimed;
    go.deadline = go.has_clocks ? go_time_limit(&go, side) : 0;
    return go;
}

void live_hold(LiveGame *live) {
    live->spent = live_elapsed(live);
    live->is_running = false;
    silence_engines(live);
}

static void note_change(LiveGame *live, LiveEvent event) {
    live->is_running = false;
    live->spent = 0;
    live->needs_saving = true;
    notify(live, event, NULL, NULL);
}

void live_restart_turn(LiveGame *live) {
    game_tree_apply_rules(&live->tree, live_rules(live));
    note_change(live, LIVE_JUMPED);
}

static void announce_result(LiveGame *live) {
    const Color winner = game_tree_node(&live->tree, live->tree.current)->finish.winner;
    silence_engines(live);
    for (Color color = BLACK; color <= WHITE; color++) {
        EngineSlot *slot = &live->engines[live_role(live, color)];
        Error unused; // an engine that fails now is started anew for the next game
        if (!live_is_human(live, color) && slot->is_set_up)
            usi_engine_game_over(&slot->engine, color, winner, &unused);
    }
    live_forget_game(live);
}

static void add_headers(LiveGame *live) {
    static const char *const keys[COLOR_COUNT] = {HEADER_BLACK, HEADER_WHITE};
    Record *record = &live->tree.record;
    if (live->tree.game.length > 0)
        return;
    if (!record_header(record, HEADER_START))
        record_set_header(record, HEADER_START, clock_calendar().text);
    for (Color color = BLACK; color <= WHITE; color++) {
        Text name = {0};
        live_append_name(live, color, &name);
        if (name.length > 0 && !record_header(record, keys[color]))
            record_set_header(record, keys[color], name.data);
        text_destroy(&name);
    }
}

void live_play(LiveGame *live, Move move) {
    Error unused;
    if (live->engines[HINT_ENGINE].engine.state != ENGINE_IDLE)
        usi_engine_cancel(&live->engines[HINT_ENGINE].engine, &unused);
    add_headers(live);
    const bool is_on_the_clock = !game_tree_is_browsed(&live->tree);
    game_tree_play(&live->tree, move, is_on_the_clock ? live_elapsed(live) : 0);
    game_tree_apply_rules(&live->tree, live_rules(live));
    live->is_paused = false;
    note_change(live, LIVE_MOVED);
    if (game_tree_is_over(&live->tree))
        announce_result(live);
}

void live_end(LiveGame *live, Outcome finish) {
    game_tree_end(&live->tree, finish);
    live->is_paused = false;
    note_change(live, LIVE_MOVED);
    announce_result(live);
}

void live_declare(LiveGame *live) {
    const Color side = live_position(live)->side;
    const Outcome finishes[] = {[DECLARATION_LOSES] = {ENDING_FOUL, color_other(side)},
                                [DECLARATION_DRAWS] = {ENDING_IMPASSE, COLOR_COUNT},
                                [DECLARATION_WINS] = {ENDING_DECLARATION, side}};
    live_end(live, finishes[impasse_declare(live_position(live), live_rules(live).impasse)]);
}

// A failure of the machinery is nobody's defeat.
static void pause_for_failure(LiveGame *live, const Error *error) {
    live_hold(live);
    live->is_paused = true;
    notify(live, LIVE_PAUSED_BY_FAILURE, NULL, error);
}

static void start_turn(LiveGame *live) {
    Error error;
    if (!live_prepare_engines(live, &error)) {
        pause_for_failure(live, &error);
        return;
    }
    live->is_running = true;
    live->running_since = clock_milliseconds();
    const Color side = live_position(live)->side;
    if (live_is_human(live, side))
        return;
    // An engine starts its search afresh, so it gets its time afresh.
    live->spent = 0;
    const EngineRole role = live_role(live, side);
    const Go go = limits_of(live, role, side);
    usi_engine_go(&live->engines[role].engine, &live->tree.game, &go);
}

static void take_move(LiveGame *live, EngineRole role) {
    UsiEngine *engine = &live->engines[role].engine;
    const Reply reply = engine->reply;
    const Color side = live_position(live)->side;
    notify(live, LIVE_THINKING, engine, NULL);
    Error error;
    if (reply.kind == REPLY_RESIGN) {
        live_end(live, (Outcome){ENDING_RESIGNATION, color_other(side)});
    } else if (reply.kind == REPLY_DECLARE) {
        live_declare(live);
    } else if (!usi_engine_check_reply(engine, &error)) {
        pause_for_failure(live, &error);
    } else {
        Record *record = &live->tree.record;
        const NodeId before = live->tree.shown;
        Evaluation evaluation;
        const bool is_scored = reply_evaluation(engine, &evaluation);
        if (live_is_human(live, color_other(side)) && usi_engine_find_option(engine, LEVEL_OPTION))
            ladder_note_level(record, color_other(side), live->settings.values[SET_LEVEL]);
        live_play(live, reply.move);
        // A move that is played again keeps the evaluation that it had.
        const NodeId id = record_find_move(record, before, reply.move);
        if (is_scored && !record->nodes[id].evaluation)
            record_set_evaluation(record, id, &evaluation);
        if (live->settings.values[SET_PONDER] && reply.ponder && live_is_in_play(live)) {
            const Go go = limits_of(live, role, side);
            usi_engine_ponder(engine, &live->tree.game, reply.ponder, &go);
        }
    }
}

bool live_ask_hint(LiveGame *live, Error *error) {
    if (!prepare_engine(live, HINT_ENGINE, error))
        return false;
    const Go go = limits_of(live, HINT_ENGINE, live_position(live)->side);
    usi_engine_go(&live->engines[HINT_ENGINE].engine, &live->tree.game, &go);
    return true;
}

bool live_move_now(LiveGame *live) {
    const EngineRole role =
        live_awaits_engine(live) ? live_role(live, live_position(live)->side) : HINT_ENGINE;
    if (live_is_busy(live))
        usi_engine_stop(&live->engines[role].engine);
    return live_is_busy(live);
}

static bool listen_to(LiveGame *live, EngineRole role) {
    UsiEngine *engine = &live->engines[role].engine;
    if (!live->engines[role].is_started || engine->fault != ENGINE_SOUND)
        return false;
    Error error;
    const UsiEngineEvent event = usi_engine_poll(engine, 0, &error);
    if (event == ENGINE_FAILED && role != HINT_ENGINE && live_is_in_play(live))
        pause_for_failure(live, &error);
    else if (event == ENGINE_FAILED)
        notify(live, LIVE_ENGINE_FAILED, NULL, &error);
    else if (event == ENGINE_REPLIED && role == HINT_ENGINE)
        notify(live, LIVE_HINT, engine, NULL);
    else if (event == ENGINE_REPLIED)
        take_move(live, role);
    else if (event == ENGINE_INFO && role != HINT_ENGINE && engine->state == ENGINE_SEARCHING)
        notify(live, LIVE_THINKING, engine, NULL);
    return event != ENGINE_QUIET;
}

static void watch_clock(LiveGame *live) {
    const Color side = live_position(live)->side;
    GameClock clocks[COLOR_COUNT];
    game_tree_clocks(&live->tree, live->settings.controls, clocks);
    const int64_t margin = live_is_human(live, side) ? 0 : ENGINE_MARGIN;
    if (live_elapsed(live) - margin > game_clock_allowance(&clocks[side]))
        live_end(live, (Outcome){ENDING_TIME, color_other(side)});
}

// The clock stands still while the program is suspended, as by Ctrl-Z.
static void excuse_suspension(LiveGame *live) {
    const int64_t now = clock_milliseconds();
    if (live->suspensions != interrupt_suspensions())
        live->running_since += now - max_int64(live->last_look, live->running_since);
    live->suspensions = interrupt_suspensions();
    live->last_look = now;
}

bool live_advance(LiveGame *live) {
    excuse_suspension(live);
    if (live_is_in_play(live) && !live->is_running)
        start_turn(live);
    if (live->is_running)
        watch_clock(live);
    for (EngineRole role = 0; role < ROLE_COUNT; role++)
        if (listen_to(live, role))
            return true;
    return false;
}

bool live_is_busy(const LiveGame *live) {
    return live_awaits_engine(live) || live->engines[HINT_ENGINE].engine.state != ENGINE_IDLE;
}

void live_wait(LiveGame *live, Wakeup *wakeup) {
    UsiEngine *engines[ROLE_COUNT];
    for (EngineRole role = 0; role < ROLE_COUNT; role++)
        engines[role] = &live->engines[role].engine;
    usi_engine_wait(engines, ROLE_COUNT, wakeup, TICK);
}
