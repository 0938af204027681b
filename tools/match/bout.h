// One game between two running engines.
#pragma once

#include "client/referee.h"
#include "match/settings.h"
#include "record/record.h"

#include <stdatomic.h>

// How any thread has all games abandoned: it sets the flag, then signals the wakeup.
typedef struct {
    atomic_bool requested;
    Wakeup *wakeup;
} Halt;

typedef struct {
    // Set these, and leave the rest {0}.
    const Settings *settings;
    const Player *players[COLOR_COUNT];
    UsiEngine *engines[COLOR_COUNT];
    Halt *halt;

    Referee referee;
    Adjudicator adjudicator;
    Record record; // the moves with their times and evaluations, and the finish
} Bout;

// False if the game was abandoned. Afterwards each engine is idle, or has a fault.
bool bout_play(Bout *bout, const Game *opening);
void bout_destroy(Bout *bout);

// Whether that side forfeited the game or its engine has a fault.
bool bout_blames(const Bout *bout, Color color);
