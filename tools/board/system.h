// What the board needs of the operating system, besides sockets.
#pragma once

#include "os/error.h"

// Bytes that nobody can foresee.
bool system_random_bytes(uint8_t *bytes, size_t count, Error *error);

// Has the user's browser open the link, and does not wait for it. The browser outlives us.
bool system_open_link(const char *link);
