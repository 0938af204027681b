// The picture of the game, as lines of text that each end in a line break.
#pragma once

#include "play/session.h"

enum { BOARD_ROWS = 14, TALL_BOARD_ROWS = 24, BOARD_COLUMNS = 42 };

// The players, clocks, hands and squares. `room` is the rows to spare on a terminal, or 0 for text
// without escape codes. Returns the rows taken.
int board_append(const Session *session, int room, Text *text);

// One line: the last move, and what is to happen now.
void board_append_status(const Session *session, Text *text);
