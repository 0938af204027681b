// Playing below full strength. The upper levels search only a little. The lower ones choose as a
// novice does: they look a move or two ahead, overlook moves, and judge roughly.
#pragma once

#include "engine/engine.h"

// How many nodes a level may search. 0 for the lower levels, which use level_choose instead.
uint64_t level_nodes(int level);

// One of the `allowed` moves, which must be legal. NO_MOVE only if there is none.
Move level_choose(int level, const Game *game, const Move *allowed, int allowed_count,
                  const Weights *weights, Random *random);

// Whether the mover has stood so badly for so long that a person would resign. `score` is a
// search's.
bool level_gives_up(const Game *game, const Weights *weights, int score);
