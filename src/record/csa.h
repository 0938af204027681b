// The CSA record format, which holds everything but variations and bookmarks.
#pragma once

#include "record/builder.h"
#include "record/codec.h"
#include "record/csa_move.h"

// Between two games of one file.
#define CSA_SEPARATOR "/\n"

// Appends the record in UTF-8: as version 2.2 if that can hold it, or else as 3.0. `declared` is
// the encoding in which the caller will save it.
void csa_write(const Record *record, Encoding declared, Text *text);

// Reads one game. False if the source held no more.
bool csa_read(Builder *builder);

// Whether a line could hardly belong to another format.
bool csa_recognises(const char *line);

// The header key for a name such as "EVENT", or NULL.
const char *csa_header_key(Word name);
