// UTF-8, in which the programs keep all text.
#pragma once

#include "os/text.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

// Takes the character at *cursor, which must be in a string that a NUL ends. A byte that starts no
// well-formed sequence is taken alone, as REPLACEMENT_CHARACTER.
uint32_t utf8_next(const char **cursor);

void utf8_append(Text *text, uint32_t character);

// The ASCII character for a full-width one or the ideographic space. Any other stays itself.
static inline uint32_t utf8_half_width(uint32_t character) {
    if (character >= U'！' && character <= U'～')
        return character - U'！' + '!';
    return character == U'　' ? ' ' : character;
}

// How many bytes at the start of a NUL-ended string are well formed.
size_t utf8_valid_length(const char *string);

bool text_is_ascii(StringView word);
