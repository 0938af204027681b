// What selfplay and rescore share: threads that each take a game, search its positions, and add
// it to one resumable file.
#pragma once

#include "cli/arguments.h"
#include "train/data_file.h"
#include "train/player.h"

typedef struct {
    const char *out, *weights; // NULL weights are the built-in ones
    int64_t nodes, threads;
    Shard shard;
    bool json;
} LabelSettings;

LabelSettings label_settings_default(void);

// Rows for a command's table of flags, and their help.
#define LABEL_FLAGS(settings)                                                                      \
    {"--out", .string = &(settings).out}, {"--weights", .string = &(settings).weights},            \
        {"--nodes", .integer = &(settings).nodes, .min = 1, .max = 1e12},                          \
        {"--threads", .integer = &(settings).threads, .min = 1, .max = MAX_THREADS},               \
        {"--shard", .shard = &(settings).shard}, {                                                 \
        "--json", .present = &(settings).json                                                      \
    }

#define LABEL_HELP                                                                                 \
    "  --out FILE          where the games go; the same command again resumes it\n"                \
    "  --weights FILE      evaluation to search with (default: the built-in one)\n"                \
    "  --nodes N           a search ends with the iteration that passes N nodes (1000)\n"          \
    "  --threads N         games at a time (one for each processor)\n"                             \
    "  --shard I/N         do only every Nth game, starting with the Ith\n"                        \
    "  --json              print the totals as JSON\n"

typedef struct {
    const char *name;
    const char *recipe;  // all else that decides what game a number gives
    uint64_t game_count; // 0 if unknown
    void *context;
    // Called under a lock for the numbers 0, 1, 2 ... until it has no game.
    ReadStatus (*fetch)(void *context, uint64_t number, LabelledGame *game, Error *error);
    // Called on any thread, for the games that are this run's to do.
    void (*label)(const void *context, Player *player, LabelledGame *game);
} LabelJob;

// Prints the totals. Ctrl-C ends it after the games in hand.
bool label_job_run(const LabelJob *job, const LabelSettings *settings, Error *error);
