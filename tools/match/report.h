// The standings, for people and for programs.
#pragma once

#include "match/standings.h"

// The first `rows` of the ranking, and the state of any test. No line is wider than 79 columns.
void standings_format_table(const Standings *standings, int rows, Text *text);

// One short line on the first engine, without a line end.
void standings_format_brief(const Standings *standings, Text *text);

// The table, the crosstable and how games ended.
void standings_format_text(const Standings *standings, Text *text);
void standings_format_json(const Standings *standings, Text *text);

void standings_print(const Standings *standings, bool json, FILE *stream);
