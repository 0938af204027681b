#pragma once

#include "os/base.h"

// Tells the user how things stand, on standard error and with the time of day.
void note(const char *format, ...) PRINTF_LIKE(1, 2);
