#include "os/text.h"

#include "os/encoding.h"
#include "os/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_destroy(Text *text) {
    memory_free(text->data);
    *text = (Text){0};
}

void text_clear(Text *text) {
    text->length = 0;
    if (text->data)
        text->data[0] = '\0';
}

// Returns where the `length` new bytes go.
static char *extend(Text *text, size_t length) {
    if (!text->data || text->length + length >= text->capacity)
        text->data = memory_grow(text->data, &text->capacity, text->length + length + 1, 1);
    text->length += length;
    text->data[text->length] = '\0';
    return text->data + text->length - length;
}

void text_append(Text *text, const char *string) {
    text_append_bytes(text, string, strlen(string));
}

void text_append_bytes(Text *text, const void *bytes, size_t length) {
    char *end = extend(text, length);
    if (length > 0)
        memcpy(end, bytes, length);
}

void text_append_char(Text *text, char character) {
    *extend(text, 1) = character;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_vformat(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char small[256];
    const size_t length = (size_t)max_int(vsnprintf(small, sizeof small, format, arguments), 0);
    if (length < sizeof small)
        text_append_bytes(text, small, length);
    else
        vsnprintf(extend(text, length), length + 1, format, again);
    va_end(again);
}

void text_append_half_width(Text *text, const char *string) {
    while (*string) {
        const char *start = string;
        const uint32_t character = utf8_half_width(utf8_next(&string));
        if (character < 0x80)
            text_append_char(text, (char)character);
        else
            text_append_bytes(text, start, (size_t)(string - start));
    }
}

static bool is_blank(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

StringView view_of(const char *string) {
    return (StringView){string, strlen(string)};
}

StringView word_next(const char **cursor) {
    const StringView word = word_peek(*cursor);
    *cursor = word.start + word.length;
    return word;
}

StringView word_peek(const char *cursor) {
    while (is_blank(*cursor))
        cursor++;
    size_t length = 0;
    while (cursor[length] && !is_blank(cursor[length]))
        length++;
    return (StringView){cursor, length};
}

StringView word_rest(const char *cursor) {
    StringView rest = view_of(word_peek(cursor).start);
    while (rest.length > 0 && is_blank(rest.start[rest.length - 1]))
        rest.length--;
    return rest;
}

bool view_is(StringView word, const char *string) {
    return strlen(string) == word.length && memcmp(word.start, string, word.length) == 0;
}

bool view_is_any_case(StringView word, const char *string) {
    if (strlen(string) != word.length)
        return false;
    for (size_t i = 0; i < word.length; i++)
        if (tolower((unsigned char)word.start[i]) != tolower((unsigned char)string[i]))
            return false;
    return true;
}

bool view_to_int64(StringView word, int64_t *value) {
    const bool negative = word.length > 0 && word.start[0] == '-';
    const size_t first = negative || (word.length > 0 && word.start[0] == '+');
    if (first == word.length)
        return false;
    int64_t size = 0;
    for (size_t i = first; i < word.length; i++) {
        const int digit = word.start[i] - '0';
        if (digit < 0 || digit > 9)
            return false;
        size = size > (INT64_MAX - digit) / 10 ? INT64_MAX : size * 10 + digit;
    }
    *value = negative ? -size : size;
    return true;
}

bool view_to_double(StringView word, double *value) {
    char copy[64] = "";
    if (word.length == 0 || word.length >= sizeof copy)
        return false;
    memcpy(copy, word.start, word.length);
    char *end;
    const double parsed = strtod(copy, &end);
    if (strspn(copy, "0123456789+-.eE") != word.length || *end || !isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}
