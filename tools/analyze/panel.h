// An engine on each core, which share out a list of positions.
#pragma once

#include "analyze/analyst.h"

typedef struct {
    const Settings *settings;
    Analyst *analysts; // all but the first start when there is work for them
    int count;
    Text engine_name;
} Panel;

// Whether this succeeds or not, end with panel_destroy.
bool panel_start(Panel *panel, const Settings *settings, Error *error);
void panel_destroy(Panel *panel);

typedef struct {
    const char *label; // for the progress bar
    size_t count;
    // Sets up position `index` and says where its opinion goes. Called on many threads at once.
    Opinion *(*pose)(const void *context, size_t index, Game *game);
    // Puts the position's place before the message of an error.
    void (*locate)(const void *context, size_t index, Error *error);
    const void *context;
} Questions;

bool panel_ask(Panel *panel, const Questions *questions, Error *error);

// Such as "Tokin 1.0, 1 s a position".
void panel_describe(const Panel *panel, Text *text);
