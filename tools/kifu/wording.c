#include "kifu/wording.h"

#include "messages/language.h"
#include "record/japanese.h"

const char *wording_side(Wording wording, Color color) {
    return wording.japanese ? japanese_side_name(color, wording.handicap) : color_name(color);
}

void wording_append_finish(Wording wording, Outcome finish, Text *text) {
    const bool has_winner = finish.winner != COLOR_COUNT;
    // A printed game has a language of its own.
    const bool was_japanese = language_is_japanese();
    language_set_japanese(wording.japanese);
    outcome_describe(finish, has_winner ? wording_side(wording, finish.winner) : NULL, text);
    language_set_japanese(was_japanese);
}

void wording_append_caption(Wording wording, const char *move, Color turn, Text *text) {
    if (move)
        text_format(text, tr_if(wording.japanese, "After %s"), move);
    else
        text_format(text, tr_if(wording.japanese, "%s to move"), wording_side(wording, turn));
}
