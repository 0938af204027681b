// Which level a person should play next, going by their results.
#pragma once

#include "game/live.h"

enum { NO_LEVEL = -1 };

typedef struct {
    int level;
    int result; // the person's: 1 for a win, 0 for a draw and -1 for a loss
} LadderGame;

// From at least one game, the latest first. Until the person has both won and lost, each game moves
// them three levels. After that it takes two like results running at one level to move them one.
int ladder_next_level(const LadderGame *games, size_t count);

// From the latest finished games in `home` with the same start as the last of them, the present
// game included. NO_LEVEL if there are none.
int ladder_suggest(LiveGame *live);

// Notes in the record that a person has that side against this level. The lowest level stands.
void ladder_note_level(Record *record, Color person, int level);

// What was noted so, or NO_LEVEL. `person` may be NULL.
int ladder_noted_level(const Record *record, Color *person);
