#include "shogi/outcome.h"

static const struct {
    const char *english, *japanese;
} names[ENDING_COUNT] = {
    [ENDING_NONE] = {"unfinished", "対局中"},
    [ENDING_CHECKMATE] = {"checkmate", "詰み"},
    [ENDING_NO_MOVE] = {"no legal move", "詰み"},
    [ENDING_RESIGNATION] = {"resignation", "投了"},
    [ENDING_DECLARATION] = {"declaration", "入玉宣言"},
    [ENDING_TRY] = {"try rule", "トライ"},
    [ENDING_REPETITION] = {"repetition", "千日手"},
    [ENDING_PERPETUAL_CHECK] = {"perpetual check", "連続王手の千日手"},
    [ENDING_MOVE_LIMIT] = {"move limit", "最大手数"},
    [ENDING_ADJUDICATION] = {"adjudication", "判定"},
    [ENDING_TIME] = {"time forfeit", "時間切れ"},
    [ENDING_ILLEGAL_MOVE] = {"illegal move", "反則"},
    [ENDING_FALSE_DECLARATION] = {"false declaration", "反則"},
    [ENDING_CRASH] = {"crash", "異常終了"},
    [ENDING_HANG] = {"hang", "無応答"},
    [ENDING_FLOOD] = {"flood", "反則"},
    [ENDING_NONSENSE] = {"nonsense", "反則"},
    [ENDING_FOUL] = {"foul", "反則"},
    [ENDING_DISCONNECTION] = {"disconnection", "接続切れ"},
    [ENDING_DEFAULT] = {"default", "不戦"},
    [ENDING_UNSTATED] = {"unstated", "不明"},
    [ENDING_IMPASSE] = {"impasse", "持将棋"},
    [ENDING_DRAW] = {"draw", "引き分け"},
    [ENDING_ABORT] = {"aborted", "中断"},
    [ENDING_SEALED_MOVE] = {"sealed move", "封じ手"},
    [ENDING_NO_MATE] = {"no mate", "不詰"},
    [ENDING_TAKEBACK] = {"takeback", "待った"},
    [ENDING_ERROR] = {"error", "エラー"},
};

const char *ending_name(Ending ending) {
    return names[ending].english;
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

void outcome_describe(Outcome outcome, bool japanese, const char *winner, Text *text) {
    const GameResult result = outcome_result(outcome);
    const char *reason = japanese ? names[outcome.ending].japanese : names[outcome.ending].english;
    if (result == RESULT_UNKNOWN) {
        text_format(text, "%s%s", japanese ? "" : "No result: ", reason);
        return;
    }
    if (result == RESULT_DRAW)
        text_append(text, japanese ? "引き分け" : "Drawn");
    else if (japanese)
        text_format(text, "%sの勝ち", winner ? winner : outcome.winner == BLACK ? "先手" : "後手");
    else
        text_format(text, "%s wins", winner ? winner : color_name(outcome.winner));
    if (outcome.ending != ENDING_UNSTATED && outcome.ending != ENDING_DRAW)
        text_format(text, japanese ? "（%s）" : " by %s", reason);
}
