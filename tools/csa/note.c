#include "csa/note.h"

#include "os/clock.h"

#include <stdarg.h>
#include <stdio.h>

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s ", clock_calendar().text);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}
