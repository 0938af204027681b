// Progress on standard error: a bar on a terminal, a line now and then anywhere else.
// For one thread at a time.
#pragma once

#include "os/base.h"

typedef struct {
    const char *label;     // goes through tr()
    uint64_t first, total; // the total is 0 if unknown
    int64_t started, last_shown;
    bool on_terminal, bar_visible;
} Progress;

// `done` is what an earlier run finished, which says nothing of this one's speed.
Progress progress_start(const char *label, uint64_t done, uint64_t total);

// Cheap to call often. `detail`, which may be empty, follows the count.
void progress_update(Progress *progress, uint64_t done, const char *detail);

// Wipes the bar, before other output or at the end. The next update draws it again.
void progress_clear(Progress *progress);
