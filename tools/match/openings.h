// The positions that rounds start from.
#pragma once

#include "shogi/game.h"
#include "shogi/handicap.h"

enum { MAX_OPENINGS = 10000000 };

typedef struct {
    const char *path; // NULL for the one start that `handicap` names
    Handicap handicap;
    int64_t plies; // longer lines are cut to this
    bool shuffled;
    int64_t seed;
    int64_t start; // the first round's place in the order, from 1
} OpeningChoice;

typedef struct {
    Text lines;     // each as game_format writes it, with a NUL
    size_t *starts; // within `lines`, in the order of play
    size_t count, capacity, first;
} Openings;

// An opening in which the game is already over by these rules is an error. Destroy it either way.
bool openings_load(Openings *openings, const OpeningChoice *choice, Rules rules, Error *error);
void openings_destroy(Openings *openings);

// When all are used they come round again.
void openings_get(const Openings *openings, int64_t round, Game *game);

// Of the games, however their file spells them.
uint32_t openings_checksum(const Openings *openings);
