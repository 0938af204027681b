// What a strong player's move says: that it leads somewhere better than its rivals do. A game
// has one result but a hundred such choices, so few games teach much.
#pragma once

#include "train/model.h"

enum { MAX_RIVALS = 5 };

typedef struct {
    uint8_t side, count;
    // Where the chosen move, and then each rival, comes to rest once the captures are played out.
    // All are given the same side to move.
    Sample leaves[1 + MAX_RIVALS];
} Preference;

typedef struct {
    Preference *items; // shuffled; release with free()
    size_t count, capacity;
} Preferences;

// From the moves of any file that source.h reads. The rivals are those that `model` likes best
// among a random handful.
bool preferences_collect(Preferences *preferences, const char *path, const Model *model,
                         uint64_t seed, Error *error);
