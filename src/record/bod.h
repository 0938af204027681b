// BOD: a board diagram in Japanese text, alone or inside KIF and KI2.
#pragma once

#include "record/record.h"

// The hands, the board, and a line that gives White the move if it has it.
void bod_write(const Position *position, bool handicap_names, Text *text);

// Such as "飛　歩十八", or "なし".
void bod_append_hand(Hand hand, Text *text);

// Whose hand a line gives. A mate problem's attacker is the side to move. A hand without a known
// owner belongs to the side at which it stands, but a lone one is Black's.
typedef enum {
    OWNER_BLACK,
    OWNER_WHITE,
    OWNER_ATTACKER,
    OWNER_DEFENDER,
    OWNER_ABOVE,
    OWNER_BELOW,
    OWNER_COUNT
} HandOwner;

// A diagram being read. Starts as bod_empty() gives it.
typedef struct {
    Position position; // without hands, and not yet finished
    int ranks;
    struct {
        Hand hand;
        bool is_given, holds_rest;
    } hands[OWNER_COUNT];
    bool has_turn;
} Bod;

Bod bod_empty(void);

typedef enum {
    BOD_OTHER_LINE,
    BOD_TAKEN,
    BOD_NEXT_DIAGRAM, // the line cannot belong to this one
    BOD_FAILED
} BodStatus;

// The row of file numbers, or a border.
bool bod_is_frame(const char *line);

// The line must not start with a blank.
BodStatus bod_read_line(Bod *bod, const char *line, Error *error);

// The value of a header such as "手番：後手", or NULL.
const char *bod_turn_header(const Record *record);

// Gives the hands to a position that has its board, and the turn if only a header tells that.
bool bod_complete(const Bod *bod, const Record *record, Position *position, Error *error);
