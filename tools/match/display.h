// What a running match shows on standard error: on a terminal, a table that is redrawn in place
// above a progress bar, and anywhere else a line now and then. For one thread at a time.
#pragma once

#include "cli/progress.h"
#include "match/standings.h"

typedef struct {
    const Standings *standings;
    Progress progress;
    int lines_drawn;
    int64_t games_drawn;
} Display;

Display display_start(const Standings *standings);
void display_update(Display *display);

// Wipes the terminal's table and bar, before other output or at the end.
void display_clear(Display *display);

// Prints the table to stay.
void display_keep_table(Display *display);
