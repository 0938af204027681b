// What the command line asks for, and the parts of the program that do it.
#pragma once

#include "client/flags.h"
#include "record/json.h"
#include "record/writer.h"
#include "review/review.h"

#define PROGRAM_NAME "tokin-analyze"

typedef struct {
    const char *input; // the record or the suite; of many records, the first
    char *const *inputs;
    int input_count;
    bool is_batch; // so --kif and --html name folders
    const char *player, *mistakes_path, *cache_folder;
    bool fresh;
    Shard shard;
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

// Whether the file could be written, which is best found out before hours of analysis. The path may
// be NULL.
bool check_writable(const char *path, Error *error);

// Appends the page of --html.
void review_write_page(const Review *review, Notation notation, Text *text);

// batch.c: does the same for many files and folders.
bool analyze_batch(const AnalyzeOptions *options, Error *error);

// suite.c: runs a file of test positions, and scores the run.
bool analyze_suite(const AnalyzeOptions *options, Error *error);

// summary.c: for the terminal, the graph, the players' figures and the marked moves.
void review_write_summary(const Review *review, Notation notation, Text *text);

// The same in one line, without its line break.
void review_write_brief(const Review *review, Text *text);

// json_lines.c: a line for each move of game `number` of a file.
void review_write_json_lines(const Review *review, const char *file, int64_t number,
                             Notation notation, Text *text);

// The members "depth", "nodes", "time_ms" and "candidates".
void analysis_write_json(const Analysis *analysis, JsonWriter *json);
