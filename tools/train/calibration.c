#include "train/calibration.h"

#include <math.h>
#include <stdlib.h>

enum { SCALE_STEP = 10, LARGEST_SCALE = 10000 };

void calibration_add(Calibration *calibration, const LabelledGame *game) {
    for (size_t i = 0; i < game->length && game->result != RESULT_UNKNOWN; i++) {
        const int score = game->labels[i].score;
        const int bin = (abs(score) + CALIBRATION_STEP / 2) / CALIBRATION_STEP;
        if (bin == 0 || bin >= CALIBRATION_BINS)
            continue;
        const bool black_leads = ((game->start.side + i) % 2 == BLACK) == (score > 0);
        calibration->counts[bin]++;
        calibration->leader_points[bin] +=
            game->result == RESULT_DRAW ? 0.5 : black_leads == (game->result == RESULT_BLACK_WINS);
    }
}

// The squared error, less the part that no scale changes.
static double error_with(const Calibration *calibration, int scale) {
    double error = 0;
    for (int bin = 0; bin < CALIBRATION_BINS; bin++) {
        const double predicted = 1 / (1 + exp(-(double)bin * CALIBRATION_STEP / scale));
        error += predicted *
                 (predicted * calibration->counts[bin] - 2 * calibration->leader_points[bin]);
    }
    return error;
}

int calibration_scale(const Calibration *calibration) {
    double total = 0;
    for (int bin = 0; bin < CALIBRATION_BINS; bin++)
        total += calibration->counts[bin];
    int best = SCALE_STEP;
    for (int scale = best; scale <= LARGEST_SCALE; scale += SCALE_STEP)
        best = error_with(calibration, scale) < error_with(calibration, best) ? scale : best;
    return total > 0 ? best : 0;
}
