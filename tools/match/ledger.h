// What a match is, and the result of each game so far: all that a report or a resumption needs.
#pragma once

#include "client/referee.h"
#include "match/schedule.h"
#include "match/statistics.h"

typedef struct {
    uint8_t cause;      // a Cause; CAUSE_NONE for a game that has not been played
    uint8_t winner;     // a Color
    uint32_t plies;     // those that the engines played
    uint64_t signature; // of the start and every move, to find games that repeat
} Entry;

// Starts as {0}.
typedef struct {
    Text identity; // lines on the engines and settings, which must agree for results to be pooled
    Text names[MAX_PLAYERS];
    uint32_t programs[MAX_PLAYERS]; // checksums of the engines' files
    Schedule schedule;
    Sprt sprt;
    Entry *entries; // by the game's index
    size_t count, capacity;
} Ledger;

void ledger_destroy(Ledger *ledger);

// NULL if the game has not been played.
const Entry *ledger_find(const Ledger *ledger, int64_t index);

// False, and nothing done, if the game is there already.
bool ledger_add(Ledger *ledger, int64_t index, Entry entry);

// Adds the games of `other` that are new, if it is of the same match.
bool ledger_pool(Ledger *ledger, const Ledger *other, Error *error);

uint64_t game_signature(const Game *game);
