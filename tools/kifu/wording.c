#include "kifu/wording.h"

#include "record/japanese.h"

const char *wording_side(Wording wording, Color color) {
    return wording.japanese ? japanese_side_name(color, wording.handicap) : color_name(color);
}

static void append_japanese_finish(Wording wording, Finish finish, Text *text) {
    const char *reason = finish_japanese_name(finish.reason);
    if (finish.winner == COLOR_COUNT) {
        text_append(text, reason ? reason : finish_japanese_name(FINISH_DRAW));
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
