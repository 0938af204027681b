#include "train/lanes.h"

#include <math.h>

// The activation is a square, so a lane's effect grows with the squares of its entries.
static double influence_of(const Weights *weights, int lane) {
    double squares = 0;
    // The biases follow the rows, as one more of them.
    for (int row = 0; row <= FEATURE_COUNT; row++) {
        const double entry = weights->rows[row * weights->lanes + lane];
        squares += entry * entry;
    }
    return squares * hypot(weights->output[lane], weights->output[weights->lanes + lane]);
}

int lanes_in_use(const Weights *weights, int lanes[MAX_LANES]) {
    double influences[MAX_LANES];
    int count = 0;
    for (int lane = 0; lane < weights->lanes; lane++) {
        influences[lane] = influence_of(weights, lane);
        if (influences[lane] == 0)
            continue;
        int place = count++;
        for (; place > 0 && influences[lanes[place - 1]] < influences[lane]; place--)
            lanes[place] = lanes[place - 1];
        lanes[place] = lane;
    }
    return count;
}
