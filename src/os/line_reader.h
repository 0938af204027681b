// Reads a stream a line at a time, never waiting for more than that line. Lines end in LF, CRLF or
// CR, the last perhaps in nothing. Byte-order marks are dropped, and UTF-16 that starts with one is
// read as UTF-8.
#pragma once

#include "os/text.h"

#include <stdio.h>

enum { LINE_LIMIT = 16 << 20 };

// Starts as {.file = FILE}.
typedef struct {
    FILE *file;
    Text line;
    size_t number;
    enum { LINES_OF_BYTES, LINES_OF_UTF16_LITTLE, LINES_OF_UTF16_BIG } units;
    bool after_carriage_return, in_line;
} LineReader;

typedef enum { LINE_READ, LINE_END, LINE_TOO_LONG } LineStatus;

// LINE_TOO_LONG comes as soon as a line passes LINE_LIMIT bytes. A NUL reads as "?".
LineStatus line_reader_next(LineReader *reader);

// After LINE_TOO_LONG, passes over the rest of that line. False if it passes 256 MB.
bool line_reader_skip_rest(LineReader *reader);

// Makes blanks of the line's no-break spaces, which text copied from a web page has.
void line_reader_tidy_blanks(LineReader *reader);

// Does not close the file.
void line_reader_destroy(LineReader *reader);
