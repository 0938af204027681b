// Runs "go mate" and reports on it.
#pragma once

#include "usi/go.h"

// The solver works in the memory of the search's hash table.
void go_mate(Engine *engine, const GoCommand *go, SearchSignals *signals, int64_t started_at,
             Reply *reply);

// Makes that table fit for the search again. A large one takes long to wipe, so this is left until
// it is needed, and delays neither the answer nor the next problem.
void go_mate_return_table(Engine *engine);
