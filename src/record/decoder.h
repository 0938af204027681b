// Turns lines of an unknown encoding into UTF-8. Each line is judged by its own bytes, with the
// lines before it as a hint, so that files that were joined read too.
#pragma once

#include "os/encoding.h"

// Starts as {0}.
typedef struct {
    Codec *codecs[ENCODING_COUNT]; // opened when first needed
    Encoding latest;               // of the last line that was not ASCII
} Decoder;

void decoder_destroy(Decoder *decoder);

// Appends the line, which a NUL must end. False if some of its bytes had to be replaced.
bool decoder_append(Decoder *decoder, Word line, Text *utf8);
