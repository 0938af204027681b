#include "kifu/wording.h"

#include "record/japanese.h"

const char *wording_side(Wording wording, Color color) {
    return wording.japanese ? japanese_side_name(color, wording.handicap) : color_name(color);
}

static void append_japanese_finish(Wording wording, Finish finish, Text *text) {
    static const char *const reasons[FINISH_COUNT] = {[FINISH_RESIGNATION] = "投了",
                                                      [FINISH_CHECKMATE] = "詰み",
                                                      [FINISH_TIMEOUT] = "時間切れ",
                                                      [FINISH_FOUL] = "反則",
                                                      [FINISH_PERPETUAL_CHECK] = "連続王手の千日手",
                                                      [FINISH_DECLARATION] = "入玉宣言",
                                                      [FINISH_TRY] = "トライ",
                                                      [FINISH_DEFAULT] = "不戦",
                                                      [FINISH_REPETITION] = "千日手",
                                                      [FINISH_IMPASSE] = "持将棋",
                                                      [FINISH_MOVE_LIMIT] = "最大手数",
                                                      [FINISH_DRAW] = "引き分け",
                                                      [FINISH_ADJUDICATION] = "判定",
                                                      [FINISH_ABORT] = "中断",
                                                      [FINISH_SEALED_MOVE] = "封じ手",
                                                      [FINISH_NO_MATE] = "不詰",
                                                      [FINISH_TAKEBACK] = "待った",
                                                      [FINISH_ERROR] = "エラー"};
    const char *reason = reasons[finish.reason];
    if (finish.winner == COLOR_COUNT) {
        text_append(text, reason ? reason : reasons[FINISH_DRAW]);
        return;
    }
    text_format(text, "%sの勝ち", wording_side(wording, finish.winner));
    if (reason)
        text_format(text, "（%s）", reason);
}

void wording_append_finish(Wording wording, Finish finish, Text *text) {
    const GameResult result = finish_result(finish);
    if (wording.japanese) {
        append_japanese_finish(wording, finish, text);
    } else if (result == RESULT_UNKNOWN) {
        text_format(text, "No result: %s", finish_name(finish.reason));
    } else {
        if (result == RESULT_DRAW)
            text_append(text, "Draw");
        else
            text_format(text, "%s wins", color_name(finish.winner));
        if (finish.reason != FINISH_UNSTATED && finish.reason != FINISH_DRAW)
            text_format(text, " by %s", finish_name(finish.reason));
    }
}

void wording_append_caption(Wording wording, const char *move, Color turn, Text *text) {
    if (move)
        text_format(text, wording.japanese ? "%s まで" : "After %s", move);
    else
        text_format(text, wording.japanese ? "%s番" : "%s to move", wording_side(wording, turn));
}
