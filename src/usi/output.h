// The engine's one way to speak: whole lines of ASCII, flushed at once, from any thread.
#pragma once

#include "os/error.h"
#include "os/text.h"
#include "os/thread.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    FILE *log;
    Monitor *lock;
} UsiOutput;

void output_init(UsiOutput *output, FILE *stream);
void output_destroy(UsiOutput *output);

// Any byte that is not printable ASCII goes out as "?", since no other encoding suits every GUI.
// If the stream is closed, the program ends: nobody is left to hear it.
void output_line(UsiOutput *output, const char *format, ...) PRINTF_LIKE(2, 3);

// An "info string" line, with its blanks made single.
void output_notice(UsiOutput *output, const char *format, ...) PRINTF_LIKE(2, 3);

// Names the first of the words, if there is any, as one that the command does not take.
void output_unknown_word(UsiOutput *output, StringView command, const char *words);

// Copies the talk in both directions to the end of a file, or to none if the path is empty.
bool output_set_log(UsiOutput *output, const char *path, Error *error);
void output_log_input(UsiOutput *output, const char *line);
