// Simultaneous perturbation: shake all the search's numbers at once, let the two opposite shakes
// play each other, and step towards the winner. README.md gives the file's format.
#pragma once

#include "os/error.h"
#include "os/random.h"
#include "search/tuning.h"

enum { TUNABLE_COUNT = sizeof(Tuning) / sizeof(int) };

typedef struct {
    double values[TUNABLE_COUNT];
    bool is_fixed[TUNABLE_COUNT];
    int64_t pairs; // of games learnt from
    Text retired;  // the lines of numbers that this Tokin lacks, to be saved as they came
} Spsa;

typedef struct {
    double shifts[TUNABLE_COUNT];
    Tuning plus, minus;
} Trial;

Spsa spsa_start(void);
void spsa_destroy(Spsa *spsa);
Trial spsa_trial(const Spsa *spsa, Random *random);

// `lead` is the wins of `plus` less those of `minus`. `rate` is the share of a shift to move by.
void spsa_learn(Spsa *spsa, const Trial *trial, int lead, double rate);

// Numbers that the file lacks stay as they are.
bool spsa_load(Spsa *spsa, const char *path, Error *error);
bool spsa_save(const Spsa *spsa, const char *path, Error *error);
