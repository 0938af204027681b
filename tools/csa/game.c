#include "csa/game.h"

#include "client/interrupt.h"
#include "client/recording.h"
#include "csa/scoresheet.h"
#include "os/clock.h"
#include "os/file.h"
#include "record/csa.h"
#include "record/scan.h"
#include "shogi/movegen.h"

#include <string.h>

enum { VERDICT_WAIT = 1000 }; // milliseconds

typedef enum {
    LISTENING, // to the opponent's move, or the echo of ours
    DUE,       // we start to think at `due_at`
    THINKING,
    ENDING, // no more moves can be made
    OVER,
} CsaPhase;

typedef struct {
    const CsaSettings *settings;
    Server *server;
    UsiEngine *engine;
    Summary *summary;
    const char *path;

    Game game;
    GameClock clocks[COLOR_COUNT];
    CsaPhase phase;
    int64_t turn_began, due_at;
    Reply sent; // our latest move, until it is echoed
    bool has_evaluation;
    Evaluation evaluation;
    int restarts;
    int64_t absence; // spent on restarts since the server was last found silent
    bool save_failed, interrupted;
    Outcome finish;
    Error remark; // for the end of the record
} CsaGame;

static Go limits_of(const CsaGame *self, int64_t spent) {
    const Color side = self->summary->side;
    const int64_t untimed = self->settings->untimed_move;
    if (!time_control_is_set(&self->clocks[side].control))
        return (Go){.has_clocks = true, .byoyomi = untimed, .deadline = 2 * untimed};
    return time_rules_go(&self->summary->times[side], self->clocks, side, self->settings->margin,
                         spent);
}

static void think(CsaGame *self, int64_t spent) {
    const Go go = limits_of(self, spent);
    usi_engine_go(self->engine, &self->game, &go);
    self->phase = THINKING;
}

// After a repetition or the last allowed move, the server's verdict is on its way, and a quick move
// would cross it. Should the server see things otherwise, we must still move.
static void begin_turn(CsaGame *self) {
    self->turn_began = clock_milliseconds() - self->absence;
    const Ending ending = game_outcome(&self->game, self->summary->rules).ending;
    if (self->game.position.side != self->summary->side) {
        self->phase = LISTENING;
    } else if (ending == ENDING_NONE || ending == ENDING_CHECKMATE || ending == ENDING_NO_MOVE) {
        think(self, self->absence);
    } else {
        self->phase = DUE;
        self->due_at = self->turn_began + min_int64(VERDICT_WAIT, limits_of(self, 0).deadline / 4);
    }
}

static void stop_playing(CsaGame *self) {
    usi_engine_stop(self->engine);
    self->phase = ENDING;
}

// As floodgate takes it: the score from Black's side, and the line that follows the move.
static void format_comment(const Evaluation *evaluation, Position position, Move move, Text *line) {
    text_format(line, ",'* %d", evaluation->score.value);
    for (int i = 0; i < evaluation->line_length; i++) {
        position_play(&position, move);
        move = evaluation->line[i];
        text_format(line, " %s", csa_of_move(&position, move).text);
    }
}

static void send_move(CsaGame *self, Reply reply) {
    const Position *position = &self->game.position;
    self->sent = reply;
    self->has_evaluation =
        reply.move == self->engine->reply.move && reply_evaluation(self->engine, &self->evaluation);
    Text line = {0};
    text_append(&line, csa_of_move(position, reply.move).text);
    if (self->has_evaluation && self->settings->comments)
        format_comment(&self->evaluation, *position, reply.move, &line);
    server_send(self->server, line.data);
    text_destroy(&line);
    self->phase = LISTENING;
}

// No mate comes in time once only two plies are left, so any fair move then draws.
static Move drawing_move(Game *game, Rules rules) {
    if (rules.move_limit == 0 || game->position.move_number < rules.move_limit - 1)
        return NO_MOVE;
    Move moves[MAX_MOVES];
    for (int i = movegen_legal(&game->position, moves); i-- > 0;) {
        game_play(game, moves[i]);
        const bool loses = game_outcome(game, rules).winner == game->position.side;
        game_rewind(game, game->length - 1);
        if (!loses)
            return moves[i];
    }
    return NO_MOVE;
}

// `reason` is NULL if it is the engine's own choice.
static void resign(CsaGame *self, const Error *reason) {
    const Move move = drawing_move(&self->game, self->summary->rules);
    if (reason) {
        note("%s; %s", reason->message, move ? tr("moving for it") : tr("resigning"));
        self->remark = *reason;
    }
    if (move) {
        send_move(self, (Reply){.move = move});
    } else {
        server_send(self->server, "%TORYO");
        stop_playing(self);
    }
}

static void send_reply(CsaGame *self) {
    const Reply *reply = &self->engine->reply;
    if (reply->kind == REPLY_MOVE) {
        send_move(self, *reply);
    } else if (reply->kind == REPLY_RESIGN) {
        resign(self, NULL);
    } else if (reply->kind == REPLY_DECLARE) {
        server_send(self->server, "%KACHI");
        stop_playing(self);
    } else {
        Error reason;
        error_format(&reason, "the engine chose %s, but %s", sfen_of_move(reply->move).text,
                     legality_explain(legality_foul(&self->game.position, reply->move)));
        resign(self, &reason);
    }
}

// An engine that cannot be revived is left for the next turn, when it costs us the game.
static void revive_engine(CsaGame *self, const Error *failure) {
    const int64_t start = clock_milliseconds();
    const int restarts = self->restarts;
    Error error;
    const bool revived =
        usi_engine_revive(self->engine, &self->settings->engine.setup, &self->restarts, &error);
    if (self->restarts > restarts)
        note("%s; restarting it %s", failure->message, revived ? tr("worked") : tr("failed"));
    if (self->phase != THINKING) {
        self->absence = clock_milliseconds() - start;
    } else if (revived) {
        self->phase = DUE;
        self->due_at = start;
    } else {
        resign(self, &error);
    }
}

// False if the engine had nothing to say.
static bool hear_engine(CsaGame *self) {
    Error error;
    const UsiEngineEvent event = usi_engine_poll(self->engine, 0, &error);
    self->absence = 0;
    if (event == ENGINE_REPLIED && self->phase == THINKING)
        send_reply(self);
    else if (event == ENGINE_FAILED && self->phase != ENDING)
        revive_engine(self, &error);
    return event == ENGINE_INFO || event == ENGINE_REPLIED;
}

static void save(CsaGame *self) {
    Error error;
    const bool failed =
        !path_is_standard_stream(self->path) && !scoresheet_save(self->summary, self->path, &error);
    if (failed && !self->save_failed)
        note("%s; playing on", error.message);
    self->save_failed = failed;
}

// The disk may be slow, so the record is saved on the opponent's time.
static void follow_own_move(CsaGame *self, NodeId id) {
    Record *record = &self->summary->record;
    const bool as_sent = record->nodes[id].move == self->sent.move;
    if (as_sent && self->has_evaluation)
        record_set_evaluation(record, id, &self->evaluation);
    if (as_sent && self->settings->ponders && self->sent.ponder) {
        const Go go = limits_of(self, 0);
        usi_engine_ponder(self->engine, &self->game, self->sent.ponder, &go);
    } else {
        usi_engine_stop(self->engine);
    }
    self->sent = (Reply){0};
    save(self);
}

// Such as "+7776FU,T3". Our own moves too count only when they come back, with the server's time.
static void hear_move(CsaGame *self, const char *line) {
    const Color mover = self->game.position.side;
    const char *at = line;
    MovePattern pattern;
    Move move;
    Error fault;
    error_format(&fault, "is no move");
    if (!csa_scan(&at, &pattern) ||
        !move_pattern_match(&pattern, &self->game.position, NO_MOVE, &move, &fault)) {
        error_format(&self->remark, "the server's '%.20s' %.400s", line, fault.message);
        note("%s", self->remark.message);
        stop_playing(self);
        return;
    }
    Record *record = &self->summary->record;
    const NodeId id = record_add_move(record, (NodeId)record->node_count - 1, move);
    int64_t counted;
    record->nodes[id].milliseconds = scan_take(&at, ",T") && scan_duration(&at, &counted)
                                         ? summary_move_time(self->summary, mover, counted)
                                         : clock_milliseconds() - self->turn_began;
    game_clock_charge(&self->clocks[mover], record->nodes[id].milliseconds);
    game_play(&self->game, move);
    begin_turn(self);
    if (mover == self->summary->side)
        follow_own_move(self, id);
}

static const struct {
    const char *line;
    Ending reason;
    bool draws;
} reasons[] = {
    {"#RESIGN", ENDING_RESIGNATION, false},
    {"#TIME_UP", ENDING_TIME, false},
    {"#ILLEGAL_MOVE", ENDING_FOUL, false},
    {"#ILLEGAL_ACTION", ENDING_FOUL, false},
    {"#OUTE_SENNICHITE", ENDING_PERPETUAL_CHECK, false},
    {"#JISHOGI", ENDING_DECLARATION, false},
    {"#SENNICHITE", ENDING_REPETITION, true},
    {"#MAX_MOVES", ENDING_MOVE_LIMIT, true},
};

// The result prevails over a reason that does not fit it.
static Ending reason_if_fitting(Ending reason, bool draws, Ending otherwise) {
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (reasons[i].reason == reason && reasons[i].draws == draws)
            return reason;
    return otherwise;
}

bool ending_hear(const char *line, Color our_side, Outcome *finish) {
    const Ending reason = finish->ending;
    const bool won = strcmp(line, "#WIN") == 0;
    if (won || strcmp(line, "#LOSE") == 0) {
        *finish = (Outcome){reason_if_fitting(reason, false, ENDING_UNSTATED),
                            won ? our_side : color_other(our_side)};
    } else if (strcmp(line, "#DRAW") == 0) {
        finish->ending = reason == ENDING_DECLARATION
                             ? ENDING_IMPASSE
                             : reason_if_fitting(reason, true, ENDING_DRAW);
    } else if (strcmp(line, "#CENSORED") == 0) {
        finish->ending = reason_if_fitting(reason, true, ENDING_DRAW);
    } else if (strcmp(line, "#CHUDAN") == 0) {
        finish->ending = ENDING_ABORT;
    } else {
        for (size_t i = 0; i < COUNT_OF(reasons); i++)
            if (strcmp(line, reasons[i].line) == 0)
                finish->ending = reasons[i].reason;
        return false;
    }
    return true;
}

static void hear_server(CsaGame *self, const char *line) {
    if ((line[0] == '+' || line[0] == '-') && self->phase != ENDING)
        hear_move(self, line);
    else if (line[0] == '#' && ending_hear(line, self->summary->side, &self->finish))
        self->phase = OVER;
    else if (self->finish.ending != ENDING_NONE || starts_with(line, "%TORYO") ||
             starts_with(line, "%KACHI"))
        stop_playing(self);
}

static void acknowledge_interrupt(CsaGame *self) {
    if (interrupt_requested() && !self->interrupted) {
        self->interrupted = true;
        note("finishing this game; interrupt again to abandon it");
    }
}

void csa_game_play(Server *server, UsiEngine *engine, Summary *summary, const char *path) {
    CsaGame self = {server->settings, server, engine, summary, path, .finish = NO_OUTCOME};
    record_to_game(&summary->record, record_last_move(&summary->record), &self.game);
    for (Color color = BLACK; color < COLOR_COUNT; color++)
        self.clocks[color] = summary_start_clock(summary, color);
    begin_turn(&self);
    // The server is heard first, so that no move is sent after an ending that has arrived.
    while (self.phase != OVER) {
        const char *line = server_receive(server);
        if (line) {
            hear_server(&self, line);
        } else if (server->ended) {
            server_explain_end(server, &self.remark);
            self.finish = (Outcome){ENDING_ABORT, COLOR_COUNT};
            self.phase = OVER;
        } else if (self.phase == DUE && clock_milliseconds() >= self.due_at) {
            think(&self, clock_milliseconds() - self.turn_began);
        } else if (!hear_engine(&self)) {
            acknowledge_interrupt(&self);
            server_wait(server, engine,
                        self.phase == DUE ? self.due_at - clock_milliseconds() : INT64_MAX);
        }
    }
    usi_engine_stop(engine);
    scoresheet_finish(summary, self.finish, self.remark.message);
    game_destroy(&self.game);
}
