#pragma once

#include "usi/engine.h"

// Searches a fixed set of positions with one thread and default settings, but the engine's weights.
// The node count is the search's signature. `arguments` may hold a depth.
bool bench_run(Engine *engine, const char *arguments, Error *error);
