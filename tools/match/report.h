// The standings, for people and for programs.
#pragma once

#include "cli/progress.h"
#include "match/standings.h"

// The first `rows` of the ranking, and the state of any test. No line is wider than 79 columns.
void standings_format_table(const Standings *standings, int rows, Text *text);

// One short line on the first engine, without a line end.
void standings_format_brief(const Standings *standings, Text *text);

// The table, the crosstable and how games ended.
void standings_format_text(const Standings *standings, Text *text);
void standings_format_json(const Standings *standings, Text *text);

void standings_print(const Standings *standings, bool json, FILE *stream);

// What a running match shows on standard error: on a terminal, a table that is redrawn in place
// above a progress bar, and anywhere else a line now and then. For one thread at a time.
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
