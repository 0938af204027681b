#include "kifu/wording.h"

#include "messages/language.h"
#include "record/japanese.h"

const char *wording_side(Wording wording, Color color) {
    return wording.japanese ? japanese_side_name(color, wording.handicap) : color_name(color);
}

void wording_append_finish(Wording wording, Finish finish, Text *text) {
    const bool japanese = wording.japanese;
    const GameResult result = finish_result(finish);
    const char *reason = tr_if(japanese, finish_name(finish.reason));
    if (result == RESULT_UNKNOWN) {
        text_format(text, tr_if(japanese, "No result: %s"), reason);
        return;
    }
    if (result == RESULT_DRAW)
        text_append(text, tr_if(japanese, "Draw"));
    else
        text_format(text, tr_if(japanese, "%s wins"), wording_side(wording, finish.winner));
    if (finish.reason != FINISH_UNSTATED && finish.reason != FINISH_DRAW)
        text_format(text, tr_if(japanese, " by %s"), reason);
}

void wording_append_caption(Wording wording, const char *move, Color turn, Text *text) {
    if (move)
        text_format(text, tr_if(wording.japanese, "After %s"), move);
    else
        text_format(text, tr_if(wording.japanese, "%s to move"), wording_side(wording, turn));
}
