#pragma once

#include "os/error.h"
#include "os/text.h"

// A child gets one string, and splits it itself. Appends the one from which it gets `path` and
// then the `arguments` after the first, each as it is.
bool command_line_format(const char *path, const char *const *arguments, Text *line, Error *error);
