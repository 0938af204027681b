#include "xboard/adapter.h"

#include "os/clock.h"
#include "shogi/handicap.h"
#include "shogi/movegen.h"
#include "xboard/dialect.h"

#include <string.h>

enum { HINT_TIME = 1000 };

bool adapter_start(Adapter *adapter, const UsiEngineSetup *setup, bool byoyomi_only, Error *error) {
    *adapter = (Adapter){.has_position = true,
                         .mode = MODE_PLAY,
                         .side = WHITE,
                         .pace = pace_default(byoyomi_only),
                         .setup = setup};
    const Position start = handicap_position(HANDICAP_NONE);
    game_reset(&adapter->game, &start);
    const bool ok = usi_engine_start(&adapter->engine, setup, error);
    adapter->pace.byoyomi_only |= adapter->engine.knows_only_byoyomi;
    return ok;
}

void adapter_destroy(Adapter *adapter) {
    usi_engine_destroy(&adapter->engine);
    game_destroy(&adapter->game);
}

// The engine is left as it is until adapter_steer, as the next task may be a ponder hit.
void adapter_reconsider(Adapter *adapter) {
    adapter->task = TASK_NONE;
    adapter->is_stale = true;
}

void adapter_leave_position(Adapter *adapter) {
    adapter->expected = NO_MOVE;
    adapter->wants_hint = false;
    memset(adapter->excluded, 0, sizeof adapter->excluded);
    adapter_reconsider(adapter);
}

bool adapter_owes_move(const Adapter *adapter) {
    return adapter->has_position && adapter->mode == MODE_PLAY &&
           adapter->game.position.side == adapter->side;
}

static void end_game(Adapter *adapter, Outcome verdict, const char *detail) {
    xboard_say_verdict(verdict, detail);
    adapter->mode = MODE_FORCE;
}

// XBoard has no setting for the entering-king rule, so the engine's holds.
static Rules rules_of(const Adapter *adapter) {
    Rules rules = {.impasse = IMPASSE_27_POINTS};
    const UsiEngineOption *option = usi_engine_find_option(&adapter->engine, "EnteringKingRule");
    ImpasseRule rule;
    if (option && impasse_rule_parse(view_of(usi_engine_option_value(option)), &rule))
        rules.impasse = rule;
    return rules;
}

// Ends the game if the board does, or else the reply, which may be NULL.
static void judge(Adapter *adapter, const Reply *reply) {
    Referee referee = {0};
    referee_start(&referee, &adapter->game, rules_of(adapter));
    if (reply)
        referee_judge(&referee, reply);
    if (referee_game_is_over(&referee))
        end_game(adapter, referee.verdict, referee.detail);
    referee_destroy(&referee);
}

// False if no move is left to analyse.
static bool analyse(Adapter *adapter) {
    Move moves[MAX_MOVES];
    const int legal = movegen_legal(&adapter->game.position, moves);
    int kept = 0;
    for (int i = 0; i < legal; i++)
        if (!adapter->excluded[i])
            moves[kept++] = moves[i];
    if (kept == 0) {
        xboard_say("0 0 0 0 (%s)", legal == 0 ? "no legal move" : "every move is excluded");
        return false;
    }
    const Go go = {.infinite = true,
                   .searchmoves = moves,
                   .searchmove_count = kept < legal ? (size_t)kept : 0};
    usi_engine_go(&adapter->engine, &adapter->game, &go);
    return true;
}

static AdapterTask start_task(Adapter *adapter) {
    UsiEngine *engine = &adapter->engine;
    const Game *game = &adapter->game;
    if (!adapter->has_position)
        return TASK_NONE;
    if (adapter->mode == MODE_ANALYSE)
        return analyse(adapter) ? TASK_ANALYSIS : TASK_NONE;
    if (adapter_owes_move(adapter)) {
        const Go go = pace_go(&adapter->pace, game->length, adapter->side);
        usi_engine_go(engine, game, &go);
        return TASK_MOVE;
    }
    if (adapter->wants_hint) {
        usi_engine_go(engine, game,
                      &(Go){.has_clocks = true, .byoyomi = HINT_TIME, .deadline = 2 * HINT_TIME});
        return TASK_HINT;
    }
    if (adapter->mode != MODE_PLAY || !adapter->ponders || !adapter->expected)
        return TASK_NONE;
    const Go go = pace_go(&adapter->pace, game->length + 1, adapter->side);
    usi_engine_ponder(engine, game, adapter->expected, &go);
    return TASK_PONDER;
}

void adapter_steer(Adapter *adapter) {
    if (!adapter->is_stale)
        return;
    adapter->is_stale = false;
    if (adapter->has_position && adapter->mode == MODE_PLAY)
        judge(adapter, NULL);
    adapter->task = start_task(adapter);
    if (adapter->task == TASK_NONE)
        usi_engine_stop(&adapter->engine);
}

static void play_reply(Adapter *adapter) {
    const Reply *reply = &adapter->engine.reply;
    if (reply->kind == REPLY_MOVE) {
        xboard_say("move %s", dialect_of_move(reply->move).text);
        pace_charge(&adapter->pace, adapter->game.length, reply->elapsed);
        game_play(&adapter->game, reply->move);
    } else {
        judge(adapter, reply);
    }
    adapter_leave_position(adapter);
    adapter->expected = reply->ponder;
}

static void give_hint(Adapter *adapter) {
    const Reply *reply = &adapter->engine.reply;
    if (reply->kind == REPLY_MOVE) {
        adapter->expected = reply->move;
        xboard_say("Hint: %s", dialect_of_move(reply->move).text);
    }
    adapter->wants_hint = false;
    adapter_reconsider(adapter);
}

// An engine that is given up on gets another chance in the next game.
void adapter_check(Adapter *adapter, bool ok, const Error *failure) {
    if (ok)
        return;
    const int64_t thought = adapter->task == TASK_MOVE ? usi_engine_elapsed(&adapter->engine) : 0;
    const int64_t start = clock_milliseconds();
    Error latest;
    ok = usi_engine_revive(&adapter->engine, adapter->setup, &adapter->restarts, &latest);
    xboard_say("tellusererror %.400s%s", ok ? failure->message : latest.message,
               ok ? "; it has been restarted" : "");
    if (adapter->task == TASK_MOVE)
        adapter->pace.own -= thought + clock_milliseconds() - start;
    if (!ok && adapter_owes_move(adapter))
        end_game(adapter, (Outcome){ENDING_RESIGNATION, color_other(adapter->side)}, "");
    adapter_reconsider(adapter);
    adapter->is_stale = ok;
}

bool adapter_attend(Adapter *adapter) {
    UsiEngine *engine = &adapter->engine;
    const AdapterTask task = adapter->task;
    if (engine->fault != ENGINE_SOUND && task == TASK_NONE)
        return false;
    Error error;
    const UsiEngineEvent event = usi_engine_poll(engine, 0, &error);
    const bool shows =
        task == TASK_ANALYSIS || (adapter->posts && (task == TASK_MOVE || task == TASK_PONDER));
    if (event == ENGINE_INFO && shows)
        xboard_say_thinking(engine, task == TASK_PONDER ? adapter->expected : NO_MOVE);
    else if (event == ENGINE_REPLIED && task == TASK_MOVE)
        play_reply(adapter);
    else if (event == ENGINE_REPLIED && task == TASK_HINT)
        give_hint(adapter);
    else
        adapter_check(adapter, event != ENGINE_FAILED, &error);
    return event != ENGINE_QUIET;
}
