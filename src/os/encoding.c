#include "os/encoding.h"

// The length of the well-formed sequence that starts here, or 0.
static inline size_t decode(const unsigned char *at, uint32_t *character) {
    *character = at[0];
    if (at[0] < 0x80)
        return 1;
    if (at[0] < 0xc2 || at[0] > 0xf4)
        return 0;
    const size_t length = 2U + (at[0] >= 0xe0) + (at[0] >= 0xf0);
    uint32_t code = at[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    *character = code;
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || (code >= 0xd800 && code < 0xe000) || code > 0x10ffff ? 0 : length;
}

uint32_t utf8_next(const char **cursor) {
    uint32_t character;
    const size_t length = decode((const unsigned char *)*cursor, &character);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT_CHARACTER;
}

void utf8_append(Text *text, uint32_t character) {
    if (character < 0x80) {
        text_append_char(text, (char)character);
        return;
    }
    int trailing = 1 + (character >= 0x800) + (character >= 0x10000);
    text_append_char(text, (char)(0xff80U >> trailing | character >> 6 * trailing));
    while (trailing-- > 0)
        text_append_char(text, (char)(0x80 | (character >> 6 * trailing & 0x3f)));
}

size_t utf8_valid_length(const char *string) {
    const unsigned char *at = (const unsigned char *)string;
    uint32_t unused;
    for (size_t length; *at && (length = decode(at, &unused)) > 0;)
        at += length;
    return (size_t)((const char *)at - string);
}

bool text_is_ascii(StringView word) {
    unsigned char bits = 0;
    for (size_t i = 0; i < word.length; i++)
        bits |= (unsigned char)word.start[i];
    return bits < 0x80;
}
