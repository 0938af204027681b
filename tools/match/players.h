// The running engines of one worker, which are kept from game to game.
#pragma once

#include "match/journal.h"
#include "match/settings.h"

typedef struct {
    const MatchSettings *settings;
    UsiEngine *engines; // one for each player; {0} unless it is running
} Players;

Players players_create(const MatchSettings *settings);
void players_destroy(Players *players);

// Starts each engine once, so that a wrong path or option stops the match before its first game,
// and puts their names and checksums into the journal.
bool players_introduce(Players *players, Journal *journal, Error *error);

// Has both players of the game running. An engine that will not start is no result but an error.
bool players_start_pairing(Players *players, const Pairing *pairing, const Journal *journal,
                           Error *error);

// The player's next game starts it anew.
void players_dismiss(Players *players, int player);
