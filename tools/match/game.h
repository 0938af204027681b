// One game between two running engines.
#pragma once

#include "match/journal.h"
#include "match/settings.h"
#include "record/record.h"

#include <stdatomic.h>

// Watches one game's scores. Starts as {.rules = RULES}.
typedef struct {
    Adjudication rules;
    // Runs of moves that go on until now.
    int64_t losing[COLOR_COUNT], winning[COLOR_COUNT], level;
    int64_t plies;
} Adjudicator;

typedef enum { ADJUDICATE_NOTHING, ADJUDICATE_LOSS, ADJUDICATE_DRAW } Adjudged;

// Takes the score behind each move of the game in turn. A loss is the mover's.
Adjudged adjudicator_judge(Adjudicator *adjudicator, Color mover, Score score, InfoBound bound);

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
