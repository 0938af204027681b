// What the command line asks for.
#pragma once

#include "client/flags.h"
#include "record/notation.h"

#define PROGRAM_NAME "tokin-analyze"

// For each position. What is not limited is 0, and the first limit reached ends the search.
typedef struct {
    int64_t nodes, depth, milliseconds;
} Limits;

// How scores become win rates, and losses of win rate become marks.
typedef struct {
    double scale;                        // centipawns for odds of e to 1
    double inaccuracy, mistake, blunder; // points of win rate
} Standard;

typedef struct {
    const char *input; // the record, or the suite
    bool is_suite, json;
    const char *kif_path, *html_path;
    int64_t game_number; // 0 for all

    EngineFlags engine;
    int64_t jobs; // 0 for as many as fill the cores
    int64_t multipv;
    Limits limits;
    Standard standard;
    Notation notation;
} Settings;

// Answers --help, and exits on a wrong call. The settings point into `arguments`.
void settings_parse(Settings *settings, const Program *program, int count, char **arguments);

// What --option gave this option of the engine, or NULL.
const char *settings_option(const Settings *settings, const char *name);

// Such as "depth 12 or 0.5 s".
void limits_format(Limits limits, Text *text);
