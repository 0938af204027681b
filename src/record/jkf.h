// JKF, the JSON Kifu Format. A file of many games has one after another, or an array of them.
#pragma once

#include "record/builder.h"
#include "record/json_tree.h"

// As one line.
void jkf_write(const Record *record, Text *text);

// Reads one game. False if the source held no more. The tree must be the same for the whole source.
bool jkf_read(Builder *builder, JsonTree *tree);

// After a brace, this tells JKF from a comment in Western text.
#define JKF_FIRST_KEY "\"header\""

bool jkf_recognises(const char *line);
