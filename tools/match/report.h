// The standings, for people and for programs.
#pragma once

#include "match/standings.h"

// The first `rows` of the ranking, and the state of any test. No line is wider than 79 columns.
void report_table(const Standings *standings, int rows, Text *text);

// One short line on the first engine, without a line end.
void report_brief(const Standings *standings, Text *text);

// The table, the crosstable and how games ended.
void report_text(const Standings *standings, Text *text);
void report_json(const Standings *standings, Text *text);

// To standard output.
void report_print(const Standings *standings, bool json);
