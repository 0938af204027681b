#include "os/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_locate(Error *error, const char *format, ...) {
    const Error cause = *error;
    Error place;
    va_list arguments;
    va_start(arguments, format);
    // A long path must not push the cause out of the message.
    vsnprintf(place.message, sizeof place.message / 2, format, arguments);
    va_end(arguments);
    error_format(error, "%s: %s", place.message, cause.message);
}
