// The positions that have stood three times in the game, so that one more visit ends it.
#pragma once

#include "shogi/game.h"

typedef struct {
    Footprint footprint;
    ptrdiff_t plies_before_root; // to the earliest of its last three occurrences
} Recurrence;

typedef struct {
    Recurrence *items; // sorted
    size_t count;
} Recurrences;

Recurrences recurrences_find(const Game *game);
void recurrences_destroy(Recurrences *recurrences);

// NULL if the position is not among them.
const Recurrence *recurrences_look_up(const Recurrences *recurrences, const Footprint *footprint);
