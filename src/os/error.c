#include "os/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_format(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, tr(format), arguments);
    va_end(arguments);
}

void error_locate(Error *error, const char *format, ...) {
    const Error cause = *error;
    Error place;
    va_list arguments;
    va_start(arguments, format);
    // A long path must not push the cause out of the message.
    vsnprintf(place.message, sizeof place.message / 2, tr(format), arguments);
    va_end(arguments);
    error_format(error, "%s: %s", place.message, cause.message);
}

const char *error_cause(int code) {
    static const struct {
        int code;
        const char *text;
    } causes[] = {
        {ENOENT, TR_LATER("No such file or directory")},
        {EACCES, TR_LATER("Permission denied")},
        {EPERM, TR_LATER("Operation not permitted")},
        {EISDIR, TR_LATER("Is a directory")},
        {ENOTDIR, TR_LATER("Not a directory")},
        {EEXIST, TR_LATER("File exists")},
        {ENAMETOOLONG, TR_LATER("File name too long")},
        {EMFILE, TR_LATER("Too many open files")},
        {ENOSPC, TR_LATER("No space left on device")},
        {EROFS, TR_LATER("Read-only file system")},
        {EIO, TR_LATER("Input/output error")},
        {EPIPE, TR_LATER("Broken pipe")},
        {ENOEXEC, TR_LATER("Exec format error")},
        {EADDRINUSE, TR_LATER("Address already in use")},
        {ECONNREFUSED, TR_LATER("Connection refused")},
        {ENETUNREACH, TR_LATER("Network is unreachable")},
        {ETIMEDOUT, TR_LATER("Connection timed out")},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].code == code)
            return tr(causes[i].text);
    return strerror(code);
}
