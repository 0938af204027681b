// Makes positions as they are needed: plays short games by tiny searches, and has the teachers
// score a share of the positions that those searches evaluate. They are what an evaluation meets in
// play.
#pragma once

#include "train/openings.h"
#include "train/sample.h"
#include "train/teachers.h"

typedef struct {
    const Weights *player;
    const Teachers *teachers;
    const Openings *openings;
    int64_t nodes, plies, random_plies, threads;
    double keep, handicaps, entered;
} PlayoutSettings;

// Fills all the samples. They depend on the seed, but not on the number of threads.
bool playouts_fill(const PlayoutSettings *settings, uint64_t seed, Sample *samples, size_t count,
                   Error *error);
