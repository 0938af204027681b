// A journal added up.
#pragma once

#include "match/journal.h"

typedef struct {
    int64_t wins, losses, draws;
    Pentanomial pairs; // of those with both games played
} MatchTally;

static inline int64_t tally_games(const MatchTally *tally) {
    return tally->wins + tally->losses + tally->draws;
}

static inline double tally_points(const MatchTally *tally) {
    return (double)tally->wins + (double)tally->draws / 2;
}

// The test takes pairs in the order of the schedule, not as they finish. Short games then cannot
// sway it, and its outcome does not depend on concurrency, shards or interruptions.
typedef struct {
    Pentanomial pairs;
    double llr;
    SprtDecision decision;
} SprtState;

typedef struct {
    const Journal *journal;
    Shard shard;
    int64_t games, planned, plies;
    int64_t wins_by_color[COLOR_COUNT + 1]; // and draws
    int64_t endings[ENDING_COUNT];
    int64_t forfeits[MAX_PLAYERS][ENDING_COUNT];
    TimeSpent spent[MAX_PLAYERS];
    MatchTally totals[MAX_PLAYERS];
    MatchTally against[MAX_PLAYERS][MAX_PLAYERS];
    SprtState sprt;
} Standings;

// Counts the journal's games that are in its schedule and in the shard. Release with free().
Standings *standings_create(const Journal *journal, Shard shard);

// Counts a game that has just been added to the journal.
void standings_count(Standings *standings, int64_t index);

// A shard has only some of the pairs, so it runs no test.
bool standings_run_sprt(const Standings *standings);
bool standings_are_final(const Standings *standings);

// Fills `order` with the players, the best score first.
void standings_rank(const Standings *standings, int order[MAX_PLAYERS]);

// How many games are an earlier one over again: the same players, colours and moves.
int64_t standings_repeats(const Standings *standings);
