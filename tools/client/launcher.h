// Which file a user's command names, with which arguments it runs, and in which folder.
#pragma once

#include "os/error.h"
#include "os/text.h"

typedef struct {
    Text words;             // the command and each argument, with their NULs
    const char **arguments; // into `words`, for process_start
    Text folder;            // {0} for our own
} Launcher;

// Any of the three may be NULL, as in a UsiEngineSetup. Destroy the launcher either way.
bool launcher_init(Launcher *launcher, const char *command, const char *arguments,
                   const char *folder, Error *error);
void launcher_destroy(Launcher *launcher);

// Finds the file that process_start is to run.
bool program_locate(const char *name, const char *folder, Text *path, Error *error);
