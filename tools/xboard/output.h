// What is said to the board, on standard output.
#pragma once

#include "client/referee.h"

// Writes one whole line at once.
void say(const char *format, ...) PRINTF_LIKE(1, 2);

// The answer to "protover", with the engine's options for the board's settings dialog.
void say_features(const UsiEngine *engine);

// The engine's latest info line, if it has a score and a line. `expected` is the move that a ponder
// assumes, or NO_MOVE.
void say_thinking(const UsiEngine *engine, Move expected);

void say_verdict(const Verdict *verdict);
