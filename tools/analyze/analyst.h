// One engine, set up for analysis and asked about one position at a time.
#pragma once

#include "analyze/opinion.h"
#include "analyze/settings.h"

#include <stdatomic.h>

// Starts with `settings` set, and the rest zero.
typedef struct {
    const Settings *settings;
    UsiEngine engine;
    bool is_running;
} Analyst;

bool analyst_start(Analyst *analyst, Error *error);
void analyst_destroy(Analyst *analyst);

// The engine's option for several lines, or NULL.
const UsiEngineOption *analyst_multipv_option(const Analyst *analyst);

// Starts the engine if need be, and once more if it fails. When another thread sets `cancelled`,
// the search ends early.
bool analyst_ask(Analyst *analyst, const Game *game, const atomic_bool *cancelled, Opinion *opinion,
                 Error *error);
