// The commands of the Chess Engine Communication Protocol, version 2.
#include "xboard/adapter.h"

#include "os/memory.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "xboard/dialect.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// NULL, or what is wrong with a command.
typedef const char *Complaint;

static const char bad_argument[] = "bad argument";
static const char not_now[] = "command not legal now";
static const char unknown_command[] = "unknown command";

static bool is_among(StringView name, const char *names) {
    for (StringView other; (other = word_next(&names)).length > 0;)
        if (other.length == name.length && memcmp(other.start, name.start, name.length) == 0)
            return true;
    return false;
}

static bool read_number(const char *fields, int64_t min, int64_t *number) {
    return view_to_int64(word_rest(fields), number) && *number >= min && *number <= INT32_MAX;
}

static void set_mode(Adapter *adapter, AdapterMode mode) {
    adapter->mode = mode;
    adapter->wants_hint = false;
    adapter_reconsider(adapter);
}

// Engines take options only while they are idle, and may need time to act on them.
static void set_option(Adapter *adapter, const char *name, const char *value) {
    UsiEngine *engine = &adapter->engine;
    Error error;
    adapter_reconsider(adapter);
    adapter_check(adapter, usi_engine_cancel(engine, &error), &error);
    usi_engine_set_option(engine, name, value);
    if (engine->fault == ENGINE_SOUND)
        adapter_check(adapter, usi_engine_synchronize(engine, &error), &error);
}

static void offer_option(Adapter *adapter, const char *name, const char *value) {
    if (usi_engine_would_accept(&adapter->engine, name, value))
        set_option(adapter, name, value);
}

static void start_game(Adapter *adapter) {
    const Position start = handicap_position(HANDICAP_NONE);
    game_reset(&adapter->game, &start);
    adapter_leave_position(adapter);
    adapter->has_position = true;
    adapter->mode = adapter->mode == MODE_ANALYSE ? MODE_ANALYSE : MODE_PLAY;
    adapter->side = WHITE;
    adapter->restarts = 0;
    adapter->pace.depth = 0;
    pace_reset_clocks(&adapter->pace);
    Error error;
    adapter_check(adapter, usi_engine_new_game(&adapter->engine, &error), &error);
}

static void set_board(Adapter *adapter, const char *fields) {
    Position position;
    Error error;
    adapter->has_position = dialect_parse_position(fields, &position, &error);
    if (adapter->has_position)
        game_reset(&adapter->game, &position);
    else
        xboard_say("tellusererror Illegal position: %.400s", error.message);
    adapter->pace.level_ply = 0;
    adapter_leave_position(adapter);
}

static void take_move(Adapter *adapter, const char *fields) {
    const StringView word = word_rest(fields);
    const Move move = dialect_parse_move(word);
    const Foul foul = move ? legality_foul(&adapter->game.position, move) : FOUL_MALFORMED;
    const char *objection = !adapter->has_position                   ? "there is no position"
                            : adapter_owes_move(adapter)             ? "it is not your turn"
                            : adapter->game.length >= MAX_GAME_PLIES ? "the game is too long"
                            : foul != FOUL_NONE                      ? legality_explain(foul)
                                                                     : NULL;
    if (objection) {
        xboard_say("Illegal move (%s): %.*s", objection, VIEW_ARGS(word));
    } else {
        game_play(&adapter->game, move);
        adapter_leave_position(adapter);
    }
}

static Complaint take_back(Adapter *adapter, size_t plies) {
    if (!adapter->has_position || adapter->game.length < plies)
        return not_now;
    game_rewind(&adapter->game, adapter->game.length - plies);
    adapter_leave_position(adapter);
    return NULL;
}

static void take_result(Adapter *adapter, const char *fields) {
    const StringView result = word_next(&fields);
    const Color winner = view_is(result, "1-0")   ? BLACK
                         : view_is(result, "0-1") ? WHITE
                                                  : COLOR_COUNT;
    set_mode(adapter, MODE_FORCE);
    Error error;
    if (adapter->engine.fault == ENGINE_SOUND && !view_is(result, "*"))
        adapter_check(
            adapter, usi_engine_game_over(&adapter->engine, adapter->side, winner, &error), &error);
}

static Complaint obey_game(Adapter *adapter, StringView name, const char *fields) {
    if (view_is(name, "variant"))
        return view_is(word_rest(fields), "shogi") ? NULL : "unsupported variant";
    if (is_among(name, "undo remove"))
        return take_back(adapter, view_is(name, "undo") ? 1 : 2);
    if (view_is(name, "new"))
        start_game(adapter);
    else if (view_is(name, "setboard"))
        set_board(adapter, fields);
    else if (view_is(name, "usermove") || dialect_parse_move(name))
        take_move(adapter, view_is(name, "usermove") ? fields : name.start);
    else if (view_is(name, "result"))
        take_result(adapter, fields);
    else
        return unknown_command;
    return NULL;
}

static Complaint set_excluded(Adapter *adapter, StringView word, bool excludes) {
    const bool all = view_is(word, "all");
    const Move named = dialect_parse_move(word);
    if (!all && !(named && legality_allows(&adapter->game.position, named)))
        return bad_argument;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&adapter->game.position, moves);
    for (int i = 0; i < count; i++)
        if (all || moves[i] == named)
            adapter->excluded[i] = excludes;
    if (adapter->mode == MODE_ANALYSE)
        adapter_reconsider(adapter);
    return NULL;
}

static Complaint obey_mode(Adapter *adapter, StringView name, const char *fields) {
    const Color mover = adapter->game.position.side;
    if (is_among(name, "exclude include"))
        return set_excluded(adapter, word_rest(fields), view_is(name, "exclude"));
    if (is_among(name, "go playother")) {
        if (!adapter->has_position)
            return not_now;
        adapter->side = view_is(name, "go") ? mover : color_other(mover);
        set_mode(adapter, MODE_PLAY);
    } else if (view_is(name, "force")) {
        set_mode(adapter, MODE_FORCE);
    } else if (is_among(name, "analyze exit")) {
        const bool analyses = view_is(name, "analyze");
        set_mode(adapter, analyses ? MODE_ANALYSE : MODE_FORCE);
        offer_option(adapter, "USI_AnalyseMode", analyses ? "true" : "false");
    } else if (view_is(name, "?")) {
        if (adapter->task == TASK_MOVE)
            usi_engine_stop(&adapter->engine);
    } else {
        return unknown_command;
    }
    return NULL;
}

static Complaint obey_clock(Adapter *adapter, StringView name, const char *fields) {
    Pace *pace = &adapter->pace;
    int64_t number;
    if (view_is(name, "level"))
        return pace_set_level(pace, fields, adapter->game.length) ? NULL : bad_argument;
    if (view_is(name, "st"))
        return duration_parse(word_rest(fields), 1000, &pace->move_time) ? NULL : bad_argument;
    if (!is_among(name, "sd time otim"))
        return unknown_command;
    if (!read_number(fields, view_is(name, "sd") ? 0 : INT32_MIN, &number))
        return bad_argument;
    if (view_is(name, "sd"))
        pace->depth = (int)number;
    else
        *(view_is(name, "time") ? &pace->own : &pace->other) = 10 * number; // from centiseconds
    return NULL;
}

static void give_hint(Adapter *adapter) {
    const Thinking *thinking = &adapter->engine.thinking;
    const bool has_line =
        adapter->task == TASK_ANALYSIS && thinking->count > 0 && thinking->lines[0].pv_length > 0;
    const Move known = has_line ? thinking->lines[0].pv[0] : adapter->expected;
    if (known) {
        xboard_say("Hint: %s", dialect_of_move(known).text);
    } else if (adapter->task == TASK_NONE) {
        adapter->wants_hint = true;
        adapter_reconsider(adapter);
    }
}

// USI does not tell how many moves are left at this depth.
static void give_status(Adapter *adapter) {
    const UsiEngine *engine = &adapter->engine;
    Move moves[MAX_MOVES];
    if (adapter->task == TASK_ANALYSIS)
        xboard_say("stat01: %" PRId64 " %" PRId64 " %d 0 %d", usi_engine_elapsed(engine) / 10,
                   engine->thinking.nodes, engine->thinking.depth,
                   movegen_legal(&adapter->game.position, moves));
}

static Complaint obey_question(Adapter *adapter, StringView name, const char *fields) {
    if (view_is(name, "protover"))
        xboard_say_features(&adapter->engine);
    else if (view_is(name, "ping"))
        xboard_say("pong %.*s", VIEW_ARGS(word_rest(fields)));
    else if (view_is(name, "hint"))
        give_hint(adapter);
    else if (view_is(name, "."))
        give_status(adapter);
    else if (view_is(name, "bk"))
        xboard_say(" A USI engine cannot list its book moves.\n");
    else
        return unknown_command;
    return NULL;
}

static Complaint offer_number(Adapter *adapter, const char *name, const char *fields) {
    int64_t number;
    if (!read_number(fields, 1, &number))
        return bad_argument;
    char value[24];
    snprintf(value, sizeof value, "%" PRId64, number);
    offer_option(adapter, name, value);
    return NULL;
}

static Complaint take_option(Adapter *adapter, const char *fields) {
    char *name = memory_copy_string(word_rest(fields).start);
    char *rest = name + strcspn(name, "=");
    const char *value = rest + (*rest != '\0');
    *rest = '\0';
    const UsiEngineOption *option = usi_engine_find_option(&adapter->engine, name);
    if (option && option->type == ENGINE_OPTION_CHECK && is_among(view_of(value), "0 1"))
        value = value[0] == '1' ? "true" : "false";
    Error error;
    if (option && usi_engine_option_check(option, value, &error))
        set_option(adapter, name, value);
    else if (option)
        xboard_say("tellusererror %.400s", error.message);
    free(name);
    return option ? NULL : "unknown option";
}

static Complaint obey_setting(Adapter *adapter, StringView name, const char *fields) {
    const bool has_usual_hash = usi_engine_find_option(&adapter->engine, "USI_Hash") != NULL;
    if (view_is(name, "memory"))
        return offer_number(adapter, has_usual_hash ? "USI_Hash" : "Hash", fields);
    if (view_is(name, "cores"))
        return offer_number(adapter, "Threads", fields);
    if (view_is(name, "option"))
        return take_option(adapter, fields);
    if (is_among(name, "post nopost")) {
        adapter->posts = view_is(name, "post");
    } else if (is_among(name, "hard easy")) {
        const bool ponders = view_is(name, "hard");
        offer_option(adapter, "USI_Ponder", ponders ? "true" : "false");
        if (adapter->ponders != ponders && adapter->mode == MODE_PLAY)
            adapter_reconsider(adapter);
        adapter->ponders = ponders;
    } else {
        return unknown_command;
    }
    return NULL;
}

bool adapter_must_defer(const Adapter *adapter, const char *line) {
    return adapter_owes_move(adapter) &&
           is_among(word_peek(line), "ping hard easy memory cores option");
}

void adapter_obey(Adapter *adapter, const char *line) {
    static Complaint (*const groups[])(Adapter *, StringView, const char *) = {
        obey_game, obey_mode, obey_clock, obey_question, obey_setting};
    const char *fields = line;
    const StringView name = word_next(&fields);
    if (name.length == 0 ||
        is_among(name, "xboard accepted rejected random name rating computer ics draw"))
        return;
    Complaint complaint = unknown_command;
    for (size_t i = 0; i < COUNT_OF(groups) && complaint == unknown_command; i++)
        complaint = groups[i](adapter, name, fields);
    if (complaint)
        xboard_say("Error (%s): %.*s", complaint, VIEW_ARGS(word_rest(line)));
}
