// A position as the trainer sees it.
#pragma once

#include "train/labelled_game.h"

// GUIs show a score as the win rate 1 / (1 + exp(-centipawns / 600)), so that is what is fitted.
enum { CENTIPAWNS_PER_LOGIT = 600, SAMPLE_FEATURES = HAND_PLACES + COLOR_COUNT };

typedef struct {
    float target; // the mover's expected score, from 0 to 1
    uint8_t count;
    uint8_t side;
    uint8_t kings[COLOR_COUNT];
    Feature features[SAMPLE_FEATURES]; // as on the real board
} Sample;

// `result_weight` is the share of the game's result in the target, beside the search's score.
// False for a position that teaches nothing: in check, tactical, mated, or without any label.
bool sample_make(Sample *sample, const Position *position, const Label *label, GameResult result,
                 float result_weight);
