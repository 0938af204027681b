#pragma once

#include "os/error.h"
#include "os/text.h"

// Finds the file that process_start is to run.
bool program_locate(const char *name, const char *folder, Text *path, Error *error);
