#include "match/game.h"

#include "client/interrupt.h"
#include "client/recording.h"

#include <stdlib.h>

// Milliseconds for an engine whose time is up to obey "stop". After that it has hung.
enum { STOP_GRACE = 2000 };

static void extend(int64_t *run, bool goes_on) {
    *run = goes_on ? *run + 1 : 0;
}

Adjudged adjudicator_judge(Adjudicator *adjudicator, Color mover, Score score, InfoBound bound) {
    const Adjudication *rules = &adjudicator->rules;
    // A bound counts only if it points the right way.
    const int margin = min_int(rules->resign_score, SCORE_WON);
    extend(&adjudicator->losing[mover],
           score.value <= -margin && (bound == INFO_EXACT || bound == INFO_UPPER_BOUND));
    extend(&adjudicator->winning[mover],
           score.value >= margin && (bound == INFO_EXACT || bound == INFO_LOWER_BOUND));
    extend(&adjudicator->level, bound == INFO_EXACT && !score_is_decisive(score) &&
                                    abs(score.value) <= rules->draw_score);
    adjudicator->plies++;

    if (rules->resign_moves > 0 && adjudicator->losing[mover] >= rules->resign_moves &&
        (!rules->two_sided || adjudicator->winning[color_other(mover)] >= rules->resign_moves))
        return ADJUDICATE_LOSS;
    if (rules->draw_plies > 0 && adjudicator->plies >= rules->draw_after &&
        adjudicator->level >= rules->draw_plies)
        return ADJUDICATE_DRAW;
    return ADJUDICATE_NOTHING;
}

static bool is_abandoned(const MatchGame *game) {
    return atomic_load(&game->halt->requested) || interrupt_requested();
}

static Go limits_of(const MatchGame *game, Color color) {
    const PlayerSettings *player = game->players[color];
    Go go = player->movetime > 0 ? (Go){.movetime = player->movetime}
                                 : game_clock_go(game->referee.clocks, color);
    go.nodes = player->nodes;
    go.depth = (int)player->depth;
    return go;
}

// Takes what one read brings, so that an engine that floods cannot hold up the other.
static void attend(UsiEngine *engine) {
    Error error;
    while (usi_engine_poll(engine, 0, &error) == ENGINE_INFO &&
           channel_has_backlog(&engine->channel)) {
    }
}

// Leaves the engine with a reply or a fault, unless the game is abandoned. Hears the other engine
// out as well, or its pipe would fill while it ponders.
static void think(MatchGame *game, Color mover) {
    UsiEngine *engine = game->engines[mover];
    const int64_t limit = referee_time_limit(&game->referee);
    const int64_t timeout = game->players[mover]->timeout;
    Go go = limits_of(game, mover);
    go.deadline = limit == INT64_MAX ? 0 : limit + 1;
    go.grace = min_int64(STOP_GRACE, timeout);
    usi_engine_go(engine, &game->referee.game, &go);
    while (engine->state != ENGINE_IDLE && !is_abandoned(game)) {
        const int64_t left = go.deadline > 0 ? INT64_MAX : timeout - usi_engine_elapsed(engine);
        usi_engine_wait(game->engines, COLOR_COUNT, game->halt->wakeup, left);
        attend(engine);
        attend(game->engines[color_other(mover)]);
        Error error;
        if (left < 0 && engine->state != ENGINE_IDLE)
            usi_engine_fail(engine, ENGINE_HUNG, &error, "hung: it made no move within timeout=%g",
                            (double)timeout / 1000);
    }
}

static void record_move(MatchGame *game, Color mover) {
    const UsiEngine *engine = game->engines[mover];
    Record *record = &game->record;
    const NodeId id = record_add_move(record, (NodeId)record->node_count - 1, engine->reply.move);
    record->nodes[id].milliseconds = engine->reply.elapsed;
    game->spent[mover].moves++;
    game->spent[mover].milliseconds += engine->reply.elapsed;
    Evaluation evaluation;
    if (reply_evaluation(engine, &evaluation))
        record_set_evaluation(record, id, &evaluation);
}

static void forfeit_if_faulty(MatchGame *game, Color color) {
    const UsiEngine *engine = game->engines[color];
    if (engine->fault != ENGINE_SOUND)
        referee_end(&game->referee, ending_of_fault(engine->fault), color_other(color),
                    engine->failure.message);
}

static void ponder(MatchGame *game, Color color) {
    UsiEngine *engine = game->engines[color];
    if (!game->players[color]->ponders || !engine->reply.ponder ||
        referee_game_is_over(&game->referee))
        return;
    const Go go = limits_of(game, color);
    usi_engine_ponder(engine, &game->referee.game, engine->reply.ponder, &go);
}

static void judge_reply(MatchGame *game, Color mover) {
    Referee *referee = &game->referee;
    const UsiEngine *engine = game->engines[mover];
    const Reply *reply = &engine->reply;
    const bool sound = reply->kind == REPLY_MOVE && reply->elapsed <= referee_time_limit(referee);
    const Info *line = sound ? thinking_line_of(&engine->thinking, reply->move) : NULL;
    const Adjudged adjudged =
        adjudicator_judge(&game->adjudicator, mover, line ? line->score : (Score){0},
                          line ? line->bound : INFO_NO_SCORE);

    // A loss is adjudicated in place of the loser's move, as it would be by its own resignation.
    if (adjudged == ADJUDICATE_LOSS) {
        referee_end(referee, ENDING_ADJUDICATION, color_other(mover), "");
    } else if (referee_judge(referee, reply)) {
        record_move(game, mover);
        if (adjudged == ADJUDICATE_DRAW)
            referee_end(referee, ENDING_ADJUDICATION, COLOR_COUNT, "");
        ponder(game, mover);
    }
}

// A fault is charged when the engine's turn comes, since programs disagree on how a record says
// that the side not to move has lost. Only if that turn cannot come is it charged sooner.
static void play_turn(MatchGame *game) {
    const Color mover = game->referee.game.position.side;
    think(game, mover);
    if (is_abandoned(game))
        return;
    forfeit_if_faulty(game, mover);
    if (game->engines[mover]->reply.kind != REPLY_MOVE)
        forfeit_if_faulty(game, color_other(mover));
    if (!referee_game_is_over(&game->referee))
        judge_reply(game, mover);
}

// An illegal move goes in the comment alone: few programs open a record that plays one.
static void record_verdict(MatchGame *game) {
    const Referee *referee = &game->referee;
    Record *record = &game->record;
    Outcome finish = finish_of_outcome(referee->verdict);
    // Other programs know these draws only by other names.
    if (finish.winner == COLOR_COUNT && finish.ending == ENDING_DECLARATION)
        finish.ending = ENDING_IMPASSE;
    else if (finish.winner == COLOR_COUNT && finish.ending == ENDING_ADJUDICATION)
        finish.ending = ENDING_DRAW;
    const NodeId id = record_add_finish(record, (NodeId)record->node_count - 1, finish);
    Text comment = {0};
    outcome_describe(referee->verdict, NULL, &comment);
    if (referee->detail[0])
        text_format(&comment, " (%s)", referee->detail);
    record_add_comment(record, id, view_of(text_string(&comment)));
    text_destroy(&comment);
}

bool match_game_play(MatchGame *game, const Game *opening) {
    Referee *referee = &game->referee;
    referee_start(referee, opening, game->settings->rules);
    record_from_game(&game->record, opening);
    game->adjudicator = (Adjudicator){.rules = game->settings->adjudication};
    Error error; // an engine that fails keeps its own
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        const TimeControl control = player_time_control(game->players[color]);
        referee->clocks[color] = game_clock_start(&control);
        referee->margins[color] = game->players[color]->margin;
        usi_engine_new_game(game->engines[color], &error);
    }

    while (!referee_game_is_over(referee) && !is_abandoned(game))
        play_turn(game);
    if (!referee_game_is_over(referee))
        return false;
    record_verdict(game);
    for (Color color = BLACK; color < COLOR_COUNT; color++)
        usi_engine_game_over(game->engines[color], color, referee->verdict.winner, &error);
    return true;
}

void match_game_destroy(MatchGame *game) {
    referee_destroy(&game->referee);
    record_destroy(&game->record);
}

bool match_game_blames(const MatchGame *game, Color color) {
    const Outcome *verdict = &game->referee.verdict;
    const UsiEngineFault fault = game->engines[color]->fault;
    return (fault != ENGINE_SOUND && fault != ENGINE_INTERRUPTED) ||
           (ending_is_forfeit(verdict->ending) && verdict->winner != color);
}

bool match_game_is_timed(const MatchGame *game) {
    const GameClock *clocks = game->referee.clocks;
    return time_control_is_set(&clocks[BLACK].control) ||
           time_control_is_set(&clocks[WHITE].control);
}
