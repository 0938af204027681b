// Elo, its error, and the sequential probability ratio test, all from pairs of games. The two games
// of a pair share an opening, so they are not independent; pairs are.
#pragma once

#include "os/base.h"

enum { PAIR_SCORES = 5 };

// How many pairs gave a player 0, 1/2, 1, 3/2 and 2 points.
typedef struct {
    int64_t counts[PAIR_SCORES];
} Pentanomial;

int64_t pentanomial_pairs(const Pentanomial *pairs);

typedef struct {
    double elo, error;  // the 95% interval is elo - error to elo + error
    double superiority; // the likelihood that the true Elo is above 0
} Rating;

// There must be a pair. A clean sweep counts as if half a point had gone the other way.
Rating rating_of(const Pentanomial *pairs);

typedef enum { SPRT_OFF, SPRT_NORMALIZED, SPRT_LOGISTIC } SprtModel;

enum { SPRT_ELO_LIMIT = 200 };

typedef struct {
    SprtModel model;
    double elo0, elo1, alpha, beta;
} Sprt;

const char *sprt_model_name(SprtModel model);
bool sprt_is_valid(const Sprt *sprt);

// The generalised log-likelihood ratio of elo1 against elo0.
double sprt_llr(const Sprt *sprt, const Pentanomial *pairs);
double sprt_lower_bound(const Sprt *sprt);
double sprt_upper_bound(const Sprt *sprt);

typedef enum { SPRT_UNDECIDED, SPRT_ACCEPTS_H0, SPRT_ACCEPTS_H1 } SprtDecision;

SprtDecision sprt_decide(const Sprt *sprt, double llr);
