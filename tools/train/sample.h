// A position as the trainer sees it.
#pragma once

#include "train/labelled_game.h"

// GUIs show a score as the win rate 1 / (1 + exp(-centipawns / 600)), so that is what is fitted.
enum { CENTIPAWNS_PER_LOGIT = 600 };

// Samples are shuffled in runs of neighbours. Each is then summed as a difference from another,
// which takes a fraction of the rows.
enum { RUN_LENGTH = 16 };

typedef struct {
    Placement placement;
    uint8_t side;
    uint8_t kings[COLOR_COUNT];
    uint8_t unused; // so that equal samples have equal bytes
    float target;   // the mover's expected score, from 0 to 1
} Sample;

// False for a position with more pieces than a set has.
bool sample_set(Sample *sample, const Position *position, float target);

float sample_win_rate(float centipawns);

// Shuffles the whole runs. With the same seed, the second function undoes that.
void samples_shuffle(Sample *samples, size_t count, uint64_t seed);
void samples_unshuffle(Sample *samples, size_t count, uint64_t seed);

// Whether the evaluation alone could know the label: not in check, nothing to capture, no mate.
bool sample_is_telling(const Position *position, const Label *label, GameResult result);

typedef struct {
    // Each later score of the game counts this many times the one before it. That looks much
    // further than one short search, with far less luck in it than the game's result has.
    float foresight;
    float result_weight;
} TargetRecipe;

// Fills in a target for each position of the game.
void sample_targets(const LabelledGame *game, TargetRecipe recipe, float *targets);
