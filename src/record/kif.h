// KIF and KI2, which differ only in how they list the moves.
#pragma once

#include "record/builder.h"

// These append UTF-8. `declared` is the encoding in which the caller will save it.
void kif_write(const Record *record, Encoding declared, Text *text);
void ki2_write(const Record *record, Encoding declared, Text *text);

// Reads one game of either, or a lone BOD diagram. False if the source held no more.
bool kif_read(Builder *builder);

// Whether a line could hardly belong to another format.
bool kif_recognises(const char *line);
