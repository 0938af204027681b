// How a function says why it failed: it fills an Error and returns false or NULL.
#pragma once

#include "os/translation.h"

typedef struct {
    char message[512];
} Error;

void error_format(Error *error, const char *format, ...) MESSAGE_LIKE(2, 3);

// Puts the place, such as "games.txt:12", and a colon before the message.
void error_locate(Error *error, const char *format, ...) MESSAGE_LIKE(2, 3);

// As strerror(), with the common causes translated.
const char *error_cause(int code);

// As `return FAIL(error, ...)`. Macros, so that analysers see that the value is false.
#define FAIL(error, ...) (error_format(error, __VA_ARGS__), false)
#define FAIL_AT(error, ...) (error_locate(error, __VA_ARGS__), false)
