// What the command line asks for, and the parts of the program that do it.
#pragma once

#include "client/flags.h"
#include "record/json.h"
#include "record/writer.h"
#include "review/review.h"

#define PROGRAM_NAME "tokin-analyze"

typedef struct {
    const char *input; // the record, or the suite
    bool json;
    const char *record_path, *page_path; // of --kif and --html
    Format record_format;
    int64_t game_number; // 0 for all
    EngineFlags engine;
    PoolOptions pool;
    MarkThresholds thresholds;
    Notation notation;
} AnalyzeOptions;

// games.c: reviews the games of a record file, and writes what was asked for.
bool analyze_games(const AnalyzeOptions *options, Error *error);

// suite.c: runs a file of test positions, and scores the run.
bool analyze_suite(const AnalyzeOptions *options, Error *error);

// summary.c: for the terminal, the graph, the players' figures and the marked moves.
void review_write_summary(const Review *review, Notation notation, Text *text);

// json_lines.c: a line for each move of game `number`.
void review_write_json_lines(const Review *review, int64_t number, Notation notation, Text *text);

// The members "depth", "nodes", "time_ms" and "candidates".
void analysis_write_json(const Analysis *analysis, JsonWriter *json);
