// Bracketed text among Western moves.
#pragma once

#include "record/builder.h"

// Reads from the opening "{", "[" or "(" at the cursor to its partner, through further lines if
// need be, and adds what it holds to the latest node. Returns the place after it, or NULL if it is
// never closed, which is an error.
const char *psn_read_comment(Builder *builder, const char *at);
