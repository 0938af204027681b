// One line about a game, for lists: where it is, who played, how it ended, and what was played.
#pragma once

#include "record/collection.h"
#include "record/strategy.h"

typedef struct {
    const CollectedGame *game;
    Finish finish;
    Strategies strategies;
    int reached_at; // the ply at which it reaches a position that was sought, or -1
} Entry;

Entry entry_of(const CollectedGame *game);

// To standard output.
void entry_print(const Entry *entry, bool japanese);
void entry_print_json(const Entry *entry);
