#pragma once

#include "usi/engine.h"

// Speaks USI until "quit" or the end of input, and returns the exit status.
int loop_run(Engine *engine, FILE *input);
