// Gradient descent over batches, with each batch shared out among threads. What fit and distil have
// in common.
#pragma once

#include "cli/arguments.h"
#include "train/backprop.h"
#include "train/optimiser.h"

typedef struct {
    const char *out, *hidden, *choices;
    StringList inits;
    int64_t width, batch, threads, seed;
    double rate, decay, imitation;
    bool json;
} TrainerSettings;

TrainerSettings trainer_settings_default(void);

// Rows for a command's table of flags, and their help.
#define TRAINER_FLAGS(settings)                                                                    \
    {"--out", .string = &(settings).out}, {"--init", .list = &(settings).inits},                   \
        {"--lanes", .integer = &(settings).width, .max = TOKIN_MAX_WIDTH},                         \
        {"--hidden", .string = &(settings).hidden},                                                \
        {"--rate", .real = &(settings).rate, .max = 1},                                            \
        {"--decay", .real = &(settings).decay, .max = 100},                                        \
        {"--batch", .integer = &(settings).batch, .min = 1, .max = 1e8},                           \
        {"--choices", .string = &(settings).choices},                                              \
        {"--imitation", .real = &(settings).imitation, .max = 100},                                \
        {"--threads", .integer = &(settings).threads, .min = 1, .max = 256},                       \
        {"--seed", .integer = &(settings).seed, .max = 1e18}, {                                    \
        "--json", .present = &(settings).json                                                      \
    }

#define TRAINER_HELP                                                                               \
    "  --out FILE          the weights, written as they improve\n"                                 \
    "  --init FILE         start from these weights, or from the mean of several\n"                \
    "  --lanes N           the accumulator's width: a multiple of 32, or of 128 with hidden\n"     \
    "                      layers; 0 for a plain table (that of --init, or 64)\n"                  \
    "  --hidden A,B        two hidden layers, of 16, 32, 48 or 64; or 0 (those of --init, or 0)\n" \
    "  --rate X            the highest learning rate, which falls to zero by the end (0.002)\n"    \
    "  --decay X           weight decay (0.05)\n"                                                  \
    "  --batch N           samples a step (16384)\n"                                               \
    "  --choices FILE      also learn to prefer the moves played in these games\n"                 \
    "  --imitation X       the weight of those preferences in the loss (0.01)\n"                   \
    "  --threads N         (one for each processor)\n"                                             \
    "  --seed N            (1)\n"                                                                  \
    "  --json              report as JSON, an object a line\n"

// Refuses a call whose settings cannot work.
void trainer_settings_check(const Program *program, const TrainerSettings *settings);

typedef struct {
    TrainerSettings settings;
    Optimiser optimiser;
    Model model; // the optimiser's, folded
    Preferences preferences;
    Model *gradients; // one for each thread
    BatchLoss *losses;
    Text checkpoint;
    uint32_t recipe;
    int rounds_done; // after each of which the work is saved
} Trainer;

// NULL if a file cannot be read.
Trainer *trainer_create(const TrainerSettings *settings, Error *error);
void trainer_destroy(Trainer *trainer);

// Goes on from the checkpoint, if there is one. `recipe` must have all that decides the result.
bool trainer_resume(Trainer *trainer, const char *recipe, Error *error);

// Ends a round: writes the weights, and a checkpoint unless it was the last.
bool trainer_save(Trainer *trainer, bool is_last, Error *error);

// Both return the sum of the samples' losses, the first as it was before its step. `share_done` of
// the whole run sets the learning rate.
double trainer_learn(Trainer *trainer, const Batch *batch, double share_done);
double trainer_measure(Trainer *trainer, const Sample *samples, size_t count);
