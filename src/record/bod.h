// BOD: a board diagram in Japanese text, alone or inside KIF and KI2.
#pragma once

#include "os/text.h"
#include "shogi/position.h"

// The hands, the board, and a line that gives White the move if it has it.
void bod_write(const Position *position, bool handicap_names, Text *text);

// Such as "飛　歩十八", or "なし".
void bod_append_hand(Hand hand, Text *text);

// A diagram being read. Starts as bod_empty() gives it.
typedef struct {
    Position position; // not yet finished
    int ranks;
    bool has_hand[COLOR_COUNT], holds_rest[COLOR_COUNT];
    bool has_turn;
} Bod;

Bod bod_empty(void);

typedef enum {
    BOD_OTHER_LINE,
    BOD_TAKEN,
    BOD_NEXT_DIAGRAM, // the line cannot belong to this one
    BOD_FAILED
} BodStatus;

// The line must not start with a blank.
BodStatus bod_read_line(Bod *bod, const char *line, Error *error);
