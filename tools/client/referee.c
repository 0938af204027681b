#include "client/referee.h"

#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <inttypes.h>

const char *cause_name(Cause cause) {
    static const char *const names[CAUSE_COUNT] = {
        [CAUSE_NONE] = TR_LATER("none"),
        [CAUSE_CHECKMATE] = TR_LATER("checkmate"),
        [CAUSE_NO_MOVE] = TR_LATER("no legal move"),
        [CAUSE_RESIGNATION] = TR_LATER("resignation"),
        [CAUSE_DECLARATION] = TR_LATER("declaration"),
        [CAUSE_TRY] = TR_LATER("try rule"),
        [CAUSE_REPETITION] = TR_LATER("repetition"),
        [CAUSE_PERPETUAL_CHECK] = TR_LATER("perpetual check"),
        [CAUSE_MOVE_LIMIT] = TR_LATER("move limit"),
        [CAUSE_ADJUDICATION] = TR_LATER("adjudication"),
        [CAUSE_TIME] = TR_LATER("time"),
        [CAUSE_ILLEGAL_MOVE] = TR_LATER("illegal move"),
        [CAUSE_FALSE_DECLARATION] = TR_LATER("false declaration"),
        [CAUSE_CRASH] = TR_LATER("crash"),
        [CAUSE_HANG] = TR_LATER("hang"),
        [CAUSE_FLOOD] = TR_LATER("flood"),
        [CAUSE_NONSENSE] = TR_LATER("nonsense"),
    };
    return names[cause];
}

Cause cause_of_fault(UsiEngineFault fault) {
    static const Cause causes[ENGINE_INTERRUPTED + 1] = {
        [ENGINE_CRASHED] = CAUSE_CRASH,
        [ENGINE_HUNG] = CAUSE_HANG,
        [ENGINE_FLOODED] = CAUSE_FLOOD,
        [ENGINE_TALKED_NONSENSE] = CAUSE_NONSENSE,
    };
    return causes[fault];
}

void referee_end(Referee *referee, Cause cause, Color winner, const char *detail) {
    if (referee_game_is_over(referee))
        return;
    referee->verdict = (Verdict){.cause = cause, .winner = winner};
    snprintf(referee->verdict.detail, sizeof referee->verdict.detail, "%s", detail);
}

static void look_at_board(Referee *referee) {
    static const Cause causes[] = {
        [ENDING_NONE] = CAUSE_NONE,
        [ENDING_CHECKMATE] = CAUSE_CHECKMATE,
        [ENDING_NO_MOVE] = CAUSE_NO_MOVE,
        [ENDING_REPETITION] = CAUSE_REPETITION,
        [ENDING_PERPETUAL_CHECK] = CAUSE_PERPETUAL_CHECK,
        [ENDING_TRY] = CAUSE_TRY,
        [ENDING_MOVE_LIMIT] = CAUSE_MOVE_LIMIT,
    };
    const Outcome outcome = game_outcome(&referee->game, referee->rules);
    referee_end(referee, causes[outcome.ending], outcome.winner, "");
}

void referee_start(Referee *referee, const Game *opening, Rules rules) {
    *referee = (Referee){.game = referee->game, .rules = rules};
    game_copy(&referee->game, opening);
    look_at_board(referee);
}

void referee_destroy(Referee *referee) {
    game_destroy(&referee->game);
}

int64_t referee_time_limit(const Referee *referee) {
    const Color side = referee->game.position.side;
    const int64_t allowance = game_clock_allowance(&referee->clocks[side]);
    return allowance == INT64_MAX ? allowance : allowance + referee->margins[side];
}

static void describe_claim(const Position *position, ImpasseRule rule, Text *text) {
    const ImpasseCount count = impasse_count(position, position->side, rule);
    if (rule == IMPASSE_NO_RULE || rule == IMPASSE_TRY)
        text_format(text, tr("%s has no declarations"), impasse_rule_names[rule]);
    else if (!count.king_entered)
        text_append(text, tr("the king is not in the enemy camp"));
    else if (position_in_check(position))
        text_append(text, tr("the king is in check"));
    else if (count.pieces < IMPASSE_PIECES_NEEDED)
        text_format(text, tr("%d pieces in the enemy camp, of %d needed"), count.pieces,
                    IMPASSE_PIECES_NEEDED);
    else
        text_format(text, tr("%d points, where %d win"), count.points, count.points_to_win);
}

static void judge_declaration(Referee *referee, Text *detail) {
    const Position *position = &referee->game.position;
    const Declaration declaration = impasse_declare(position, referee->rules.impasse);
    describe_claim(position, referee->rules.impasse, detail);
    if (declaration == DECLARATION_LOSES)
        referee_end(referee, CAUSE_FALSE_DECLARATION, color_other(position->side),
                    text_string(detail));
    else
        referee_end(referee, CAUSE_DECLARATION,
                    declaration == DECLARATION_WINS ? position->side : COLOR_COUNT,
                    text_string(detail));
}

// False if the action is a legal move made in time.
static bool ends_at_once(Referee *referee, const Reply *reply) {
    const Position *position = &referee->game.position;
    const Color opponent = color_other(position->side);
    Text detail = {0};
    if (reply->elapsed > referee_time_limit(referee)) {
        text_format(&detail, tr("took %" PRId64 " ms, with %" PRId64 " allowed"), reply->elapsed,
                    referee_time_limit(referee));
        referee_end(referee, CAUSE_TIME, opponent, text_string(&detail));
    } else if (reply->kind == REPLY_RESIGN) {
        referee_end(referee, CAUSE_RESIGNATION, opponent, "");
    } else if (reply->kind == REPLY_DECLARE) {
        judge_declaration(referee, &detail);
    } else if (!legality_allows(position, reply->move)) {
        text_format(&detail, "%s: %s", sfen_of_move(reply->move).text,
                    legality_explain(legality_foul(position, reply->move)));
        referee_end(referee, CAUSE_ILLEGAL_MOVE, opponent, text_string(&detail));
    }
    text_destroy(&detail);
    return referee_game_is_over(referee);
}

bool referee_judge(Referee *referee, const Reply *reply) {
    if (ends_at_once(referee, reply))
        return false;
    game_clock_charge(&referee->clocks[referee->game.position.side], reply->elapsed);
    game_play(&referee->game, reply->move);
    look_at_board(referee);
    return true;
}
