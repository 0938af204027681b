#include "record/json.h"

#include "os/encoding.h"

void json_append_string(Text *text, const char *string) {
    text_append_char(text, '"');
    while (*string) {
        const char *start = string;
        const uint32_t character = utf8_next(&string);
        const bool is_malformed = character == REPLACEMENT_CHARACTER && string == start + 1;
        if (character == '"' || character == '\\' || character == '\n') {
            text_append_char(text, '\\');
            text_append_char(text, (char)(character == '\n' ? 'n' : character));
        } else if (character < ' ' || character == '<' || is_malformed) {
            text_format(text, "\\u%04x", (unsigned)character);
        } else {
            utf8_append(text, character);
        }
    }
    text_append_char(text, '"');
}
