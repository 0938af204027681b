// One game between two running engines.
#pragma once

#include "match/journal.h"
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
    const MatchSettings *settings;
    const PlayerSettings *players[COLOR_COUNT];
    UsiEngine *engines[COLOR_COUNT];
    Halt *halt;

    Referee referee;
    Adjudicator adjudicator;
    TimeSpent spent[COLOR_COUNT];
    Record record; // the moves with their times and evaluations, and the finish
} MatchGame;

// False if the game was abandoned. Afterwards each engine is idle, or has a fault.
bool match_game_play(MatchGame *game, const Game *opening);
void match_game_destroy(MatchGame *game);

// Whether that side forfeited the game or its engine has a fault.
bool match_game_blames(const MatchGame *game, Color color);

bool match_game_is_timed(const MatchGame *game);
