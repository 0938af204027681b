#include "shogi/outcome.h"

#include "os/translation.h"

static const char *const names[ENDING_COUNT] = {
    [ENDING_NONE] = TR_LATER("unfinished"),
    [ENDING_CHECKMATE] = TR_LATER("checkmate"),
    [ENDING_NO_MOVE] = TR_LATER("no legal move"),
    [ENDING_RESIGNATION] = TR_LATER("resignation"),
    [ENDING_DECLARATION] = TR_LATER("declaration"),
    [ENDING_TRY] = TR_LATER("try rule"),
    [ENDING_REPETITION] = TR_LATER("repetition"),
    [ENDING_PERPETUAL_CHECK] = TR_LATER("perpetual check"),
    [ENDING_MOVE_LIMIT] = TR_LATER("move limit"),
    [ENDING_ADJUDICATION] = TR_LATER("adjudication"),
    [ENDING_TIME] = TR_LATER("time forfeit"),
    [ENDING_ILLEGAL_MOVE] = TR_LATER("illegal move"),
    [ENDING_FALSE_DECLARATION] = TR_LATER("false declaration"),
    [ENDING_CRASH] = TR_LATER("crash"),
    [ENDING_HANG] = TR_LATER("hang"),
    [ENDING_FLOOD] = TR_LATER("flood"),
    [ENDING_NONSENSE] = TR_LATER("nonsense"),
    [ENDING_FOUL] = TR_LATER("foul"),
    [ENDING_DISCONNECTION] = TR_LATER("disconnection"),
    [ENDING_DEFAULT] = TR_LATER("default"),
    [ENDING_UNSTATED] = TR_LATER("unstated"),
    [ENDING_IMPASSE] = TR_LATER("impasse"),
    [ENDING_DRAW] = TR_LATER("draw"),
    [ENDING_ABORT] = TR_LATER("aborted"),
    [ENDING_SEALED_MOVE] = TR_LATER("sealed move"),
    [ENDING_NO_MATE] = TR_LATER("no mate"),
    [ENDING_TAKEBACK] = TR_LATER("takeback"),
    [ENDING_ERROR] = TR_LATER("error"),
};

const char *ending_name(Ending ending) {
    return names[ending];
}

Outcome outcome_of_result(GameResult result) {
    static const Outcome outcomes[] = {{ENDING_NONE, COLOR_COUNT},
                                       {ENDING_UNSTATED, BLACK},
                                       {ENDING_UNSTATED, WHITE},
                                       {ENDING_DRAW, COLOR_COUNT}};
    return outcomes[result];
}

GameResult outcome_result(Outcome outcome) {
    if (outcome.ending == ENDING_NONE)
        return RESULT_UNKNOWN;
    if (outcome.winner != COLOR_COUNT)
        return outcome.winner == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    return outcome.ending < ENDING_ABORT ? RESULT_DRAW : RESULT_UNKNOWN;
}

const char *result_text(GameResult result) {
    static const char *const texts[] = {"*", "1-0", "0-1", "1/2-1/2"};
    return texts[result];
}

bool result_parse(StringView word, GameResult *result) {
    for (GameResult each = RESULT_UNKNOWN; each <= RESULT_DRAW; each++) {
        if (view_is(word, result_text(each)) || (each == RESULT_DRAW && view_is(word, "1/2"))) {
            *result = each;
            return true;
        }
    }
    return false;
}

void outcome_describe(Outcome outcome, const char *winner, Text *text) {
    const GameResult result = outcome_result(outcome);
    const char *reason = tr(names[outcome.ending]);
    if (result == RESULT_UNKNOWN)
        text_format(text, tr("No result: %s"), reason);
    else if (result == RESULT_DRAW)
        text_append(text, tr("Drawn"));
    else
        text_format(text, tr("%s wins"), winner ? winner : tr(color_name(outcome.winner)));
    if (result != RESULT_UNKNOWN && outcome.ending != ENDING_UNSTATED &&
        outcome.ending != ENDING_DRAW)
        text_format(text, tr(" by %s"), reason);
}
