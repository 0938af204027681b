// Text on its way to a terminal.
#pragma once

#include "os/text.h"

// Control characters, which a terminal would obey, become blanks, and bytes that are not UTF-8
// become U+FFFD.
void append_printable(Text *text, const char *string);

// Printable too, and cut or filled up to so many columns.
void append_cell(Text *text, const char *string, int columns);

// A line on standard error, after the program's name.
void print_note(const char *format, ...) PRINTF_LIKE(1, 2);

// Writes the text to standard output at once, and destroys it.
void print_and_destroy(Text *text);
