#include "kifu/wrap.h"

#include <string.h>

static bool is_among(uint32_t character, const uint32_t *set) {
    while (*set && *set != character)
        set++;
    return *set;
}

bool wrap_may_break(const Paragraph *paragraph, uint32_t before, uint32_t after) {
    return paragraph->kind != PARAGRAPH_MOVES && before > ' ' && after > ' ' &&
           (before >= 0x3000 || after >= 0x3000) &&
           !is_among(after, U"、。，．）」』！？ー,.)!?") && !is_among(before, U"（「『(▲△☗☖");
}

Word wrap_next_line(const Paragraph *paragraph, const char **cursor, double room, Measure measure) {
    const char *start = *cursor;
    const char *end = start;
    const char *last_break = NULL;
    uint32_t before = 0;
    for (const char *at = start; *at; end = at) {
        const uint32_t character = utf8_next(&at);
        if (character == ' ' || wrap_may_break(paragraph, before, character))
            last_break = end;
        room -= measure(character);
        if (room < 0 && end > start) {
            end = last_break ? last_break : end;
            break;
        }
        before = character;
    }
    *cursor = end + (*end == ' ');
    return (Word){start, (size_t)(end - start)};
}

double measure_in_print(uint32_t character) {
    if (character > 0xff)
        return 1;
    if (strchr(" .,:;!'|()-ijlftrI", (int)character))
        return 0.36;
    if (strchr("mwMW@%", (int)character))
        return 0.96;
    return character >= 'A' && character <= 'Z' ? 0.76 : 0.62;
}

double measure_string(const char *string, Measure measure) {
    double width = 0;
    while (*string)
        width += measure(utf8_next(&string));
    return width;
}
