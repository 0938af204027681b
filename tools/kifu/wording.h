// The sentences of a printed game, in English or Japanese.
#pragma once

#include "record/finish.h"

typedef struct {
    bool japanese;
    bool handicap; // the sides are 下手 and 上手
} Wording;

const char *wording_side(Wording wording, Color color);

// Such as "Black wins by resignation".
void wording_append_finish(Wording wording, Outcome finish, Text *text);

// Below a diagram. `move` is the last one, or NULL at the start.
void wording_append_caption(Wording wording, const char *move, Color turn, Text *text);
