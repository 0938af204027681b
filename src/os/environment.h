#pragma once

#include "os/text.h"

// Appends the variable's value and removes it, so that no child inherits it. False if it is not
// set. Call it before starting any thread.
bool environment_take(const char *name, Text *value);
