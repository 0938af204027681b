#include "client/referee.h"

#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <inttypes.h>

const char *referee_ending_name(Ending ending) {
    return ending == ENDING_TIME ? TR_LATER("time") : ending_name(ending);
}

Ending ending_of_fault(UsiEngineFault fault) {
    static const Ending endings[ENGINE_INTERRUPTED + 1] = {
        [ENGINE_CRASHED] = ENDING_CRASH,
        [ENGINE_HUNG] = ENDING_HANG,
        [ENGINE_FLOODED] = ENDING_FLOOD,
        [ENGINE_TALKED_NONSENSE] = ENDING_NONSENSE,
    };
    return endings[fault];
}

void referee_end(Referee *referee, Ending ending, Color winner, const char *detail) {
    if (referee_game_is_over(referee))
        return;
    referee->verdict = (Outcome){ending, winner};
    snprintf(referee->detail, sizeof referee->detail, "%s", detail);
}

static void look_at_board(Referee *referee) {
    const Outcome outcome = game_outcome(&referee->game, referee->rules);
    referee_end(referee, outcome.ending, outcome.winner, "");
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
        referee_end(referee, ENDING_FALSE_DECLARATION, color_other(position->side),
                    text_string(detail));
    else
        referee_end(referee, ENDING_DECLARATION,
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
        referee_end(referee, ENDING_TIME, opponent, text_string(&detail));
    } else if (reply->kind == REPLY_RESIGN) {
        referee_end(referee, ENDING_RESIGNATION, opponent, "");
    } else if (reply->kind == REPLY_DECLARE) {
        judge_declaration(referee, &detail);
    } else if (!legality_allows(position, reply->move)) {
        text_format(&detail, "%s: %s", sfen_of_move(reply->move).text,
                    legality_explain(legality_foul(position, reply->move)));
        referee_end(referee, ENDING_ILLEGAL_MOVE, opponent, text_string(&detail));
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
