// The commands that show a position, for people and scripts.
#pragma once

#include "usi/engine.h"

void inspect_board(Engine *engine);
void inspect_moves(Engine *engine);
void inspect_evaluation(Engine *engine);
void inspect_perft(Engine *engine, int depth, const atomic_bool *stop);
