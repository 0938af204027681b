// Positions for tests: written out, or reached by seeded random play.
#pragma once

#include "os/random.h"
#include "shogi/game.h"

// Each fails the test if the text is wrong. position_from takes whatever game_parse does.
Position position_from(const char *text);
Move move_from_text(const Position *position, const char *text);

// NO_MOVE if there is none.
Move random_legal_move(const Position *position, Random *random);

// Calls `visit` on each position of `games` random games, from even and handicap starts.
void visit_random_positions(uint64_t seed, int games, void (*visit)(const Position *position));
