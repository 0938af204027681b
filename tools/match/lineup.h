// The running engines of one worker, which are kept from game to game.
#pragma once

#include "match/ledger.h"
#include "match/settings.h"

typedef struct {
    const Settings *settings;
    UsiEngine *engines; // one for each player; {0} unless it is running
} Lineup;

Lineup lineup_create(const Settings *settings);
void lineup_destroy(Lineup *lineup);

// Starts each engine once, so that a wrong path or option stops the match before its first game,
// and puts their names and checksums into the ledger.
bool lineup_introduce(Lineup *lineup, Ledger *ledger, Error *error);

// Has both players of the game running. An engine that will not start is no result but an error.
bool lineup_prepare(Lineup *lineup, const Fixture *fixture, const Ledger *ledger, Error *error);

// The player's next game starts it anew.
void lineup_dismiss(Lineup *lineup, int player);
