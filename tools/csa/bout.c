#include "csa/bout.h"

#include "client/interrupt.h"
#include "client/reply_evaluation.h"
#include "csa/ending.h"
#include "csa/note.h"
#include "csa/scoresheet.h"
#include "os/clock.h"
#include "record/csa.h"
#include "record/scan.h"

enum { MAX_RESTARTS = 3, VERDICT_WAIT = 1000 };

#define NEVER INT64_MAX

typedef enum {
    LISTENING, // to the opponent's move, or the echo of ours
    DUE,       // we start to think at the alarm
    THINKING,  // the engine is stopped at the alarm
    HURRYING,  // it has been, and has hung at the alarm
    ENDING,    // no more moves can be made
    OVER,
} Phase;

typedef struct {
    const Settings *settings;
    Server *server;
    UsiEngine *engine;
    Summary *summary;
    const char *path;

    Game game;
    GameClock clocks[COLOR_COUNT];
    Phase phase;
    int64_t turn_began, alarm;
    Reply sent; // our latest move, until it is echoed
    bool has_evaluation;
    Evaluation evaluation;
    int restarts;
    int64_t absence; // spent on restarts since the server was last found silent
    bool save_failed, interrupted;
    Finish finish;
    Error remark; // for the end of the record
} Bout;

static void enter(Bout *bout, Phase phase, int64_t alarm) {
    bout->phase = phase;
    bout->alarm = alarm;
}

static bool awaits_engine(const Bout *bout) {
    return bout->phase == THINKING || bout->phase == HURRYING;
}

static Budget budget_of(const Bout *bout, int64_t spent) {
    const Color side = bout->summary->side;
    if (!time_control_is_set(&bout->clocks[side].control))
        return (Budget){{.has_clocks = true, .byoyomi = bout->settings->untimed_move},
                        2 * bout->settings->untimed_move};
    return timing_budget(&bout->summary->times[side], bout->clocks, side, bout->settings->margin,
                         spent);
}

static void think(Bout *bout, int64_t spent) {
    const Budget budget = budget_of(bout, spent);
    usi_engine_go(bout->engine, &bout->game, &budget.go);
    enter(bout, THINKING, clock_milliseconds() + budget.stop_after);
}

// After a repetition or the last allowed move, the server's verdict is on its way, and a quick move
// would cross it. Should the server see things otherwise, we must still move.
static void begin_turn(Bout *bout) {
    bout->turn_began = clock_milliseconds() - bout->absence;
    const Ending ending = game_outcome(&bout->game, bout->summary->rules).ending;
    if (bout->game.position.side != bout->summary->side)
        enter(bout, LISTENING, NEVER);
    else if (ending == ENDING_NONE || ending == ENDING_CHECKMATE || ending == ENDING_NO_MOVE)
        think(bout, bout->absence);
    else
        enter(bout, DUE,
              bout->turn_began + min_int64(VERDICT_WAIT, budget_of(bout, 0).stop_after / 4));
}

static void stop_playing(Bout *bout) {
    usi_engine_stop(bout->engine);
    enter(bout, ENDING, NEVER);
}

static void resign(Bout *bout, const Error *reason) {
    note("%s; resigning", reason->message);
    bout->remark = *reason;
    server_send(bout->server, "%TORYO");
    stop_playing(bout);
}

// As floodgate takes it: the score from Black's side, and the line that follows the move.
static void format_comment(const Evaluation *evaluation, Position position, Move move, Text *line) {
    text_format(line, ",'* %d", evaluation->score);
    for (int i = 0; i < evaluation->line_length; i++) {
        position_play(&position, move);
        move = evaluation->line[i];
        text_format(line, " %s", csa_of_move(&position, move).text);
    }
}

static void send_move(Bout *bout) {
    const Position *position = &bout->game.position;
    bout->sent = bout->engine->reply;
    bout->has_evaluation = reply_evaluation(bout->engine, &bout->evaluation);
    Text line = {0};
    text_append(&line, csa_of_move(position, bout->sent.move).text);
    if (bout->has_evaluation && bout->settings->comments)
        format_comment(&bout->evaluation, *position, bout->sent.move, &line);
    server_send(bout->server, line.data);
    text_destroy(&line);
    enter(bout, LISTENING, NEVER);
}

static void send_reply(Bout *bout) {
    const Reply *reply = &bout->engine->reply;
    if (reply->kind == REPLY_MOVE) {
        send_move(bout);
    } else if (reply->kind == REPLY_ILLEGAL_MOVE) {
        Error reason;
        error_format(&reason, "the engine chose %s, but %s", sfen_of_move(reply->move).text,
                     legality_explain(legality_foul(&bout->game.position, reply->move)));
        resign(bout, &reason);
    } else {
        server_send(bout->server, reply->kind == REPLY_DECLARE ? "%KACHI" : "%TORYO");
        stop_playing(bout);
    }
}

// An engine that cannot be revived is left for the next turn, when it costs us the game.
static void revive_engine(Bout *bout, Error *failure) {
    const int64_t start = clock_milliseconds();
    bool revived = false;
    while (!revived && bout->restarts < MAX_RESTARTS) {
        bout->restarts++;
        note("%s; restarting it", failure->message);
        revived = usi_engine_restart(bout->engine, &bout->settings->engine.setup, failure) &&
                  usi_engine_new_game(bout->engine, failure);
    }
    if (!awaits_engine(bout))
        bout->absence = clock_milliseconds() - start;
    else if (revived)
        enter(bout, DUE, 0);
    else
        resign(bout, failure);
}

// False if the engine had nothing to say.
static bool hear_engine(Bout *bout) {
    Error error;
    const UsiEngineEvent event = usi_engine_poll(bout->engine, 0, &error);
    bout->absence = 0;
    if (event == ENGINE_REPLIED && awaits_engine(bout))
        send_reply(bout);
    else if (event == ENGINE_FAILED && bout->phase != ENDING)
        revive_engine(bout, &error);
    return event == ENGINE_INFO || event == ENGINE_REPLIED;
}

static void save(Bout *bout) {
    Error error;
    const bool failed = !scoresheet_save(bout->summary, bout->path, &error);
    if (failed && !bout->save_failed)
        note("%s; playing on", error.message);
    bout->save_failed = failed;
}

// The disk may be slow, so the record is saved on the opponent's time.
static void follow_own_move(Bout *bout, NodeId id) {
    Record *record = &bout->summary->record;
    const bool as_sent = record->nodes[id].move == bout->sent.move;
    if (as_sent && bout->has_evaluation)
        record_set_evaluation(record, id, &bout->evaluation);
    if (as_sent && bout->settings->ponders && bout->sent.ponder) {
        const Budget budget = budget_of(bout, 0);
        usi_engine_ponder(bout->engine, &bout->game, bout->sent.ponder, &budget.go);
    } else {
        usi_engine_stop(bout->engine);
    }
    bout->sent = (Reply){0};
    save(bout);
}

// Such as "+7776FU,T3". Our own moves too count only when they come back, with the server's time.
static void hear_move(Bout *bout, const char *line) {
    const Color mover = bout->game.position.side;
    const char *at = line;
    MovePattern pattern;
    Move move;
    Error fault = {"is no move"};
    if (!csa_scan(&at, &pattern) ||
        !move_pattern_match(&pattern, &bout->game.position, NO_MOVE, &move, &fault)) {
        error_format(&bout->remark, "the server's '%.20s' %.400s", line, fault.message);
        note("%s", bout->remark.message);
        stop_playing(bout);
        return;
    }
    Record *record = &bout->summary->record;
    const NodeId id = record_add_move(record, (NodeId)record->node_count - 1, move);
    int64_t counted;
    record->nodes[id].milliseconds = scan_take(&at, ",T") && scan_duration(&at, &counted)
                                         ? summary_move_time(bout->summary, mover, counted)
                                         : clock_milliseconds() - bout->turn_began;
    game_clock_charge(&bout->clocks[mover], record->nodes[id].milliseconds);
    game_play(&bout->game, move);
    begin_turn(bout);
    if (mover == bout->summary->side)
        follow_own_move(bout, id);
}

static void hear_server(Bout *bout, const char *line) {
    if ((line[0] == '+' || line[0] == '-') && bout->phase != ENDING)
        hear_move(bout, line);
    else if (line[0] == '#' && ending_hear(line, bout->summary->side, &bout->finish))
        enter(bout, OVER, NEVER);
    else if (bout->finish.reason != FINISH_NONE || starts_with(line, "%TORYO") ||
             starts_with(line, "%KACHI"))
        stop_playing(bout);
}

static void sound_alarm(Bout *bout) {
    Error error;
    if (bout->phase == DUE) {
        think(bout, clock_milliseconds() - bout->turn_began);
    } else if (bout->phase == THINKING) {
        usi_engine_stop(bout->engine);
        enter(bout, HURRYING, clock_milliseconds() + bout->engine->patience);
    } else {
        usi_engine_fail(bout->engine, ENGINE_HUNG, &error,
                        "hung: it did not move when told to stop");
        revive_engine(bout, &error);
    }
}

static void acknowledge_interrupt(Bout *bout) {
    if (interrupt_requested() && !bout->interrupted) {
        bout->interrupted = true;
        note("finishing this game; interrupt again to abandon it");
    }
}

static void replay_summary(Bout *bout) {
    const Record *record = &bout->summary->record;
    record_to_game(record, record_last_move(record), &bout->game);
    for (Color color = BLACK; color < COLOR_COUNT; color++)
        bout->clocks[color] = timing_start_clock(&bout->summary->times[color]);
    for (const Node *node = record->nodes + 1; node < record->nodes + record->node_count; node++)
        game_clock_charge(&bout->clocks[node->turn], max_int64(node->milliseconds, 0));
}

void bout_play(Server *server, UsiEngine *engine, Summary *summary, const char *path) {
    Bout bout = {server->settings, server, engine, summary, path, .finish = NO_FINISH};
    replay_summary(&bout);
    begin_turn(&bout);
    // The server is heard first, so that no move is sent after an ending that has arrived.
    while (bout.phase != OVER) {
        const char *line = server_receive(server);
        if (line) {
            hear_server(&bout, line);
        } else if (server->ended) {
            server_explain_end(server, &bout.remark);
            bout.finish = (Finish){FINISH_ABORT, COLOR_COUNT};
            bout.phase = OVER;
        } else if (clock_milliseconds() >= bout.alarm) {
            sound_alarm(&bout);
        } else if (!hear_engine(&bout)) {
            acknowledge_interrupt(&bout);
            server_wait(server, engine, bout.alarm - clock_milliseconds());
        }
    }
    usi_engine_stop(engine);
    scoresheet_finish(summary, bout.finish, bout.remark.message);
    game_destroy(&bout.game);
}
