// Games as USI's "position" command gives them, one a line. A line may be a bare SFEN, and may end
// in a result such as "1-0".
#pragma once

#include "record/builder.h"

// The main line up to and including `last`, after the word "position".
void usi_line_write(const Record *record, NodeId last, Text *text);

// Reads one game. False if the source held no more.
bool usi_line_read(Builder *builder);

bool usi_line_recognises(const char *line);
