#include "xboard/commands.h"

#include "os/memory.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "xboard/dialect.h"
#include "xboard/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Each handler returns NULL, or what is wrong with the command.
typedef const char *Complaint;

#define BAD_ARGUMENT "bad argument"
#define NOT_NOW "command not legal now"

static bool read_number(const char *fields, int64_t min, int64_t *number) {
    return word_to_int64(word_rest(fields), number) && *number >= min && *number <= INT32_MAX;
}

static void set_mode(Adapter *adapter, Mode mode) {
    adapter->mode = mode;
    adapter->wants_hint = false;
    adapter_reconsider(adapter);
}

// Engines take options only while they are idle, and may need time to act on them.
static void pause_engine(Adapter *adapter) {
    Error error;
    adapter_reconsider(adapter);
    adapter_check(adapter, usi_engine_cancel(&adapter->engine, &error), &error);
}

static void settle_engine(Adapter *adapter) {
    Error error;
    if (adapter->engine.fault == ENGINE_SOUND)
        adapter_check(adapter, usi_engine_synchronize(&adapter->engine, &error), &error);
}

static void offer_option(Adapter *adapter, const char *name, const char *value) {
    if (!usi_engine_would_accept(&adapter->engine, name, value))
        return;
    pause_engine(adapter);
    usi_engine_offer_option(&adapter->engine, name, value);
    settle_engine(adapter);
}

static Complaint obey_protover(Adapter *adapter) {
    say_features(&adapter->engine);
    return NULL;
}

static Complaint obey_ping(Adapter *adapter, const char *fields) {
    (void)adapter;
    say("pong %.*s", WORD_ARGS(word_rest(fields)));
    return NULL;
}

static Complaint obey_new(Adapter *adapter) {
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
    return NULL;
}

static Complaint obey_variant(Adapter *adapter, const char *fields) {
    (void)adapter;
    return word_is(word_rest(fields), "shogi") ? NULL : "unsupported variant";
}

static Complaint obey_setboard(Adapter *adapter, const char *fields) {
    Position position;
    Error error;
    adapter->has_position = dialect_parse_position(fields, &position, &error);
    if (adapter->has_position)
        game_reset(&adapter->game, &position);
    else
        say("tellusererror Illegal position: %.400s", error.message);
    adapter->pace.level_ply = 0;
    adapter_leave_position(adapter);
    return NULL;
}

static Complaint obey_usermove(Adapter *adapter, const char *fields) {
    const Word word = word_rest(fields);
    const Move move = dialect_parse_move(word);
    const Foul foul = move ? legality_foul(&adapter->game.position, move) : FOUL_MALFORMED;
    const char *objection = !adapter->has_position                   ? "there is no position"
                            : adapter_owes_move(adapter)             ? "it is not your turn"
                            : adapter->game.length >= MAX_GAME_PLIES ? "the game is too long"
                            : foul != FOUL_NONE                      ? legality_explain(foul)
                                                                     : NULL;
    if (objection) {
        say("Illegal move (%s): %.*s", objection, WORD_ARGS(word));
    } else {
        game_play(&adapter->game, move);
        adapter_leave_position(adapter);
    }
    return NULL;
}

static Complaint take_back(Adapter *adapter, size_t plies) {
    if (!adapter->has_position || adapter->game.length < plies)
        return NOT_NOW;
    game_rewind(&adapter->game, adapter->game.length - plies);
    adapter_leave_position(adapter);
    return NULL;
}

static Complaint obey_undo(Adapter *adapter) {
    return take_back(adapter, 1);
}

static Complaint obey_remove(Adapter *adapter) {
    return take_back(adapter, 2);
}

static Complaint obey_force(Adapter *adapter) {
    set_mode(adapter, MODE_FORCE);
    return NULL;
}

static Complaint play_side(Adapter *adapter, Color side) {
    if (!adapter->has_position)
        return NOT_NOW;
    adapter->side = side;
    set_mode(adapter, MODE_PLAY);
    return NULL;
}

static Complaint obey_go(Adapter *adapter) {
    return play_side(adapter, adapter->game.position.side);
}

static Complaint obey_playother(Adapter *adapter) {
    return play_side(adapter, color_other(adapter->game.position.side));
}

static Complaint obey_move_now(Adapter *adapter) {
    if (adapter->task == TASK_MOVE)
        usi_engine_stop(&adapter->engine);
    return NULL;
}

static Complaint obey_result(Adapter *adapter, const char *fields) {
    const Word result = word_next(&fields);
    const Color winner = word_is(result, "1-0")   ? BLACK
                         : word_is(result, "0-1") ? WHITE
                                                  : COLOR_COUNT;
    set_mode(adapter, MODE_FORCE);
    Error error;
    if (adapter->engine.fault == ENGINE_SOUND && !word_is(result, "*"))
        adapter_check(
            adapter, usi_engine_game_over(&adapter->engine, adapter->side, winner, &error), &error);
    return NULL;
}

static Complaint obey_hint(Adapter *adapter) {
    const Thinking *thinking = &adapter->engine.thinking;
    const bool has_line =
        adapter->task == TASK_ANALYSIS && thinking->count > 0 && thinking->lines[0].pv_length > 0;
    const Move known = has_line ? thinking->lines[0].pv[0] : adapter->expected;
    if (known) {
        say("Hint: %s", dialect_of_move(known).text);
    } else if (adapter->task == TASK_NONE) {
        adapter->wants_hint = true;
        adapter_reconsider(adapter);
    }
    return NULL;
}

static Complaint obey_book(Adapter *adapter) {
    (void)adapter;
    say(" A USI engine cannot list its book moves.\n");
    return NULL;
}

static Complaint obey_analyze(Adapter *adapter) {
    set_mode(adapter, MODE_ANALYSE);
    offer_option(adapter, "USI_AnalyseMode", "true");
    return NULL;
}

static Complaint obey_exit(Adapter *adapter) {
    obey_force(adapter);
    offer_option(adapter, "USI_AnalyseMode", "false");
    return NULL;
}

// USI does not tell how many moves are left at this depth.
static Complaint obey_status(Adapter *adapter) {
    const UsiEngine *engine = &adapter->engine;
    Move moves[MAX_MOVES];
    if (adapter->task == TASK_ANALYSIS)
        say("stat01: %" PRId64 " %" PRId64 " %d 0 %d", usi_engine_elapsed(engine) / 10,
            engine->thinking.nodes, engine->thinking.depth,
            movegen_legal(&adapter->game.position, moves));
    return NULL;
}

static Complaint set_excluded(Adapter *adapter, Word word, bool excludes) {
    const bool all = word_is(word, "all");
    const Move named = dialect_parse_move(word);
    if (!all && !(named && legality_allows(&adapter->game.position, named)))
        return BAD_ARGUMENT;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&adapter->game.position, moves);
    for (int i = 0; i < count; i++)
        if (all || moves[i] == named)
            adapter->excluded[i] = excludes;
    if (adapter->mode == MODE_ANALYSE)
        adapter_reconsider(adapter);
    return NULL;
}

static Complaint obey_exclude(Adapter *adapter, const char *fields) {
    return set_excluded(adapter, word_rest(fields), true);
}

static Complaint obey_include(Adapter *adapter, const char *fields) {
    return set_excluded(adapter, word_rest(fields), false);
}

static Complaint obey_level(Adapter *adapter, const char *fields) {
    return pace_set_level(&adapter->pace, fields, adapter->game.length) ? NULL : BAD_ARGUMENT;
}

static Complaint obey_move_time(Adapter *adapter, const char *fields) {
    return duration_parse(word_rest(fields), 1000, &adapter->pace.move_time) ? NULL : BAD_ARGUMENT;
}

static Complaint obey_depth(Adapter *adapter, const char *fields) {
    int64_t depth;
    if (!read_number(fields, 0, &depth))
        return BAD_ARGUMENT;
    adapter->pace.depth = (int)depth;
    return NULL;
}

static Complaint set_clock(int64_t *clock, const char *fields) {
    int64_t centiseconds;
    if (!read_number(fields, INT32_MIN, &centiseconds))
        return BAD_ARGUMENT;
    *clock = 10 * centiseconds;
    return NULL;
}

static Complaint obey_time(Adapter *adapter, const char *fields) {
    return set_clock(&adapter->pace.own, fields);
}

static Complaint obey_otim(Adapter *adapter, const char *fields) {
    return set_clock(&adapter->pace.other, fields);
}

static Complaint obey_post(Adapter *adapter) {
    adapter->posts = true;
    return NULL;
}

static Complaint obey_nopost(Adapter *adapter) {
    adapter->posts = false;
    return NULL;
}

static Complaint set_pondering(Adapter *adapter, bool ponders) {
    offer_option(adapter, "USI_Ponder", ponders ? "true" : "false");
    if (adapter->ponders != ponders && adapter->mode == MODE_PLAY)
        adapter_reconsider(adapter);
    adapter->ponders = ponders;
    return NULL;
}

static Complaint obey_hard(Adapter *adapter) {
    return set_pondering(adapter, true);
}

static Complaint obey_easy(Adapter *adapter) {
    return set_pondering(adapter, false);
}

static Complaint offer_number(Adapter *adapter, const char *name, const char *fields) {
    int64_t number;
    if (!read_number(fields, 1, &number))
        return BAD_ARGUMENT;
    char value[24];
    snprintf(value, sizeof value, "%" PRId64, number);
    offer_option(adapter, name, value);
    return NULL;
}

static Complaint obey_memory(Adapter *adapter, const char *fields) {
    const bool has_usual_name = usi_engine_find_option(&adapter->engine, "USI_Hash") != NULL;
    return offer_number(adapter, has_usual_name ? "USI_Hash" : "Hash", fields);
}

static Complaint obey_cores(Adapter *adapter, const char *fields) {
    return offer_number(adapter, "Threads", fields);
}

static void set_option(Adapter *adapter, const UsiEngineOption *option, const char *name,
                       const char *value) {
    if (option->type == ENGINE_OPTION_CHECK && (strcmp(value, "0") == 0 || strcmp(value, "1") == 0))
        value = value[0] == '1' ? "true" : "false";
    Error error;
    if (!usi_engine_option_check(option, value, &error)) {
        say("tellusererror %.400s", error.message);
        return;
    }
    pause_engine(adapter);
    usi_engine_set_option(&adapter->engine, name, value);
    settle_engine(adapter);
}

static Complaint obey_option(Adapter *adapter, const char *fields) {
    char *name = memory_copy_string(word_rest(fields).start);
    char *value = name + strcspn(name, "=");
    if (*value)
        *value++ = '\0';
    const UsiEngineOption *option = usi_engine_find_option(&adapter->engine, name);
    if (option)
        set_option(adapter, option, name, value);
    free(name);
    return option ? NULL : "unknown option";
}

typedef struct {
    const char *name;
    Complaint (*plain)(Adapter *adapter); // one of these two
    Complaint (*with_fields)(Adapter *adapter, const char *fields);
    bool waits;
} Command;

static const Command commands[] = {
    {"protover", .plain = obey_protover},
    {"ping", .with_fields = obey_ping, .waits = true},
    {"new", .plain = obey_new},
    {"variant", .with_fields = obey_variant},
    {"setboard", .with_fields = obey_setboard},
    {"usermove", .with_fields = obey_usermove},
    {"undo", .plain = obey_undo},
    {"remove", .plain = obey_remove},
    {"force", .plain = obey_force},
    {"go", .plain = obey_go},
    {"playother", .plain = obey_playother},
    {"?", .plain = obey_move_now},
    {"result", .with_fields = obey_result},
    {"hint", .plain = obey_hint},
    {"bk", .plain = obey_book},
    {"analyze", .plain = obey_analyze},
    {"exit", .plain = obey_exit},
    {".", .plain = obey_status},
    {"exclude", .with_fields = obey_exclude},
    {"include", .with_fields = obey_include},
    {"level", .with_fields = obey_level},
    {"st", .with_fields = obey_move_time},
    {"sd", .with_fields = obey_depth},
    {"time", .with_fields = obey_time},
    {"otim", .with_fields = obey_otim},
    {"post", .plain = obey_post},
    {"nopost", .plain = obey_nopost},
    {"hard", .plain = obey_hard, .waits = true},
    {"easy", .plain = obey_easy, .waits = true},
    {"memory", .with_fields = obey_memory, .waits = true},
    {"cores", .with_fields = obey_cores, .waits = true},
    {"option", .with_fields = obey_option, .waits = true},
};

static const char *const idle_commands[] = {"",     "xboard", "accepted", "rejected", "random",
                                            "name", "rating", "computer", "ics",      "draw"};

static const Command *command_named(Word name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (word_is(name, commands[i].name))
            return &commands[i];
    return NULL;
}

static bool needs_no_action(Word name) {
    for (size_t i = 0; i < COUNT_OF(idle_commands); i++)
        if (word_is(name, idle_commands[i]))
            return true;
    return false;
}

bool command_waits(const char *line) {
    const Command *command = command_named(word_peek(line));
    return command && command->waits;
}

void command_obey(Adapter *adapter, const char *line) {
    const char *fields = line;
    const Word name = word_next(&fields);
    const Command *command = command_named(name);
    Complaint complaint = NULL;
    if (command)
        complaint =
            command->plain ? command->plain(adapter) : command->with_fields(adapter, fields);
    else if (dialect_parse_move(name))
        complaint = obey_usermove(adapter, line);
    else if (!needs_no_action(name))
        complaint = "unknown command";
    if (complaint)
        say("Error (%s): %.*s", complaint, WORD_ARGS(word_rest(line)));
}
