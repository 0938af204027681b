#include "cli/json.h"

// The length of the well-formed UTF-8 sequence of two bytes or more that starts here, or 0.
static size_t sequence_length(const unsigned char *at) {
    if (at[0] < 0xc2 || at[0] > 0xf4)
        return 0;
    const size_t length = 2U + (at[0] >= 0xe0) + (at[0] >= 0xf0);
    uint32_t code = at[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || (code >= 0xd800 && code < 0xe000) || code > 0x10ffff ? 0 : length;
}

void json_append_string(Text *text, const char *string) {
    text_append_char(text, '"');
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        const size_t length = sequence_length(at);
        if (length > 0) {
            text_append_bytes(text, at, length);
            at += length - 1;
        } else if (*at == '"' || *at == '\\' || *at == '\n') {
            text_append_char(text, '\\');
            text_append_char(text, (char)(*at == '\n' ? 'n' : *at));
        } else if (*at < ' ' || *at == '<' || *at >= 0x80) {
            text_format(text, "\\u%04x", *at >= 0x80 ? 0xfffd : *at);
        } else {
            text_append_char(text, (char)*at);
        }
    }
    text_append_char(text, '"');
}
