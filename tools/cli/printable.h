// Text from files and engines on its way to a terminal. Control characters, which a terminal would
// obey, become blanks, and bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "os/encoding.h"

static inline void append_printable_character(Text *text, uint32_t character) {
    const bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    utf8_append(text, is_control ? ' ' : character);
}

static inline void append_printable(Text *text, const char *string) {
    while (*string)
        append_printable_character(text, utf8_next(&string));
}
