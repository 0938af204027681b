#include "cli/printable.h"

#include "record/scan.h"

#include <stdio.h>
#include <stdlib.h>

void append_printable(Text *text, const char *string) {
    while (*string) {
        const uint32_t character = utf8_next(&string);
        const bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
        utf8_append(text, is_control ? ' ' : character);
    }
}

void append_padded(Text *text, int columns, const char *string) {
    const int blanks = max_int(abs(columns) - display_width(view_of(string)), 0);
    text_format(text, "%*s%s%*s", columns > 0 ? blanks : 0, "", string, columns > 0 ? 0 : blanks,
                "");
}

void print_and_destroy(Text *text) {
    fwrite(text_string(text), 1, text->length, stdout);
    fflush(stdout);
    text_destroy(text);
}

uint32_t fold_character(uint32_t character) {
    static const uint32_t keys[][2] = {
        {U'ー', '-'}, {U'−', '-'}, {U'、', ','}, {U'。', '.'}, {U'・', '/'}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (character == keys[i][0])
            return keys[i][1];
    return utf8_half_width(character);
}

char *fold_typed(char *typed) {
    char *to = typed;
    for (const char *from = typed; *from;) {
        const char *start = from;
        const uint32_t key = fold_character(utf8_next(&from));
        if (key < 0x80)
            *to++ = (char)key;
        while (key >= 0x80 && start < from)
            *to++ = *start++;
    }
    *to = '\0';
    return typed;
}

bool word_is_among(const char *word, const char *names) {
    while (*names)
        if (view_is_any_case(word_next(&names), word))
            return true;
    return false;
}

TypedWord typed_word_next(const char **cursor) {
    const char *start = skip_blanks(*cursor);
    const char *end = start;
    while (*end && skip_blanks(end) == end)
        end++;
    *cursor = skip_blanks(end);
    TypedWord word;
    snprintf(word.text, sizeof word.text, "%.*s", (int)(end - start), start);
    fold_typed(word.text);
    return word;
}
