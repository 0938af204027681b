// Where the trainer's games start.
#pragma once

#include "os/random.h"
#include "train/labelled_game.h"

typedef struct {
    size_t game, plies;
} OpeningPoint;

// Starts as {0}, which is none.
typedef struct {
    LabelledGame *games;
    size_t count;
    uint64_t key;          // tells one list from another
    OpeningPoint *entered; // the points at which a king stands in the enemy camp
    size_t entered_count, entered_capacity;
} Openings;

bool openings_read(Openings *openings, const char *path, Error *error);
void openings_destroy(Openings *openings);

// The end of a random game, or the even start if there are none.
Position openings_pick_end(const Openings *openings, Random *random);

// The same, but a random point of the game.
Position openings_pick_point(const Openings *openings, Random *random);

// The same, with late points as likely as early ones.
Position openings_pick_any_point(const Openings *openings, Random *random);

// A random point at which a king has entered. There must be one.
Position openings_pick_entered(const Openings *openings, Random *random);

// Plays between half of `most` and `most` random moves.
void openings_stray(Position *position, int64_t most, Random *random);
