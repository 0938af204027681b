// Text on its way to a terminal.
#pragma once

#include "cli/printable.h"

// Printable, and cut or filled up to so many columns.
void append_cell(Text *text, const char *string, int columns);

// Writes the text to standard output at once, and destroys it.
void print_and_destroy(Text *text);
