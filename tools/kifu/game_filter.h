// Which games `find` is after.
#pragma once

#include "cli/arguments.h"
#include "kifu/command.h"

typedef struct {
    // From the flags; NULL for any.
    const char *position_text, *moves_text;
    const char *player, *names[COLOR_COUNT], *result_text, *opening, *castle;

    bool has_position;
    Position position; // the even start if none is sought
    Move previous;
    enum { WANTS_ANY, WANTS_RESULT, WANTS_WIN, WANTS_LOSS } wants;
    GameResult result;
} GameFilter;

// Reads the flags' texts, or refuses the call.
void game_filter_prepare(GameFilter *filter, const Program *program, const PieceLetters *letters);

// If the game is one of those sought, fills the summary. *next is then the move played when it
// first stood in the position, or NO_MOVE.
bool game_filter_matches(const GameFilter *filter, const CollectedGame *game, GameSummary *summary,
                         Move *next);
