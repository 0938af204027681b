#pragma once

#include "os/text.h"

// Appends the variable's value. False if it is not set.
bool environment_get(const char *name, Text *value);

// Removes the variable too, so that no child inherits it. Call it before starting any thread.
bool environment_take(const char *name, Text *value);
