// How scores compare with the results that followed them.
#pragma once

#include "train/labelled_game.h"

enum { CALIBRATION_STEP = 20, CALIBRATION_BINS = 150 };

// Starts as {0}. A bin holds the scores of one size, whichever side they favour.
typedef struct {
    double counts[CALIBRATION_BINS], leader_points[CALIBRATION_BINS];
} Calibration;

void calibration_add(Calibration *calibration, const LabelledGame *game);

// The K with which 1 / (1 + exp(-centipawns / K)) predicts the results best, or 0 without data.
int calibration_scale(const Calibration *calibration);
