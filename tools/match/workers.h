// The threads that play a match's games, each one game at a time.
#pragma once

#include "match/journal.h"
#include "match/lineup.h"
#include "match/standings.h"

typedef struct {
    const Settings *settings;
    Openings openings;
    Ledger ledger;
    Journal journal;
    Standings *standings;
    Lineup lineup; // the engines that were started first, for one worker to take over
} Match;

// Plays the games that the ledger lacks, until the standings are final, the user interrupts or
// something fails. A game that is unfinished then leaves no trace.
bool workers_play(Match *match, Error *error);
