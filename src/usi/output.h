// The engine's one way to speak: whole lines of ASCII, flushed at once, from any thread.
#pragma once

#include "os/error.h"
#include "os/thread.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    FILE *log;
    Monitor *lock;
} Output;

void output_init(Output *output, FILE *stream);
void output_destroy(Output *output);

// Any byte that is not printable ASCII goes out as "?", since no other encoding suits every GUI.
// If the stream is closed, the program ends: nobody is left to hear it.
void output_line(Output *output, const char *format, ...) PRINTF_LIKE(2, 3);

// An "info string" line, with its blanks made single.
void output_notice(Output *output, const char *format, ...) PRINTF_LIKE(2, 3);

// Copies the talk in both directions to the end of a file, or to none if the path is empty.
bool output_set_log(Output *output, const char *path, Error *error);
void output_log_input(Output *output, const char *line);
