// Strings: one that grows, words within a line, and numbers.
#pragma once

#include "os/base.h"

#include <stdarg.h>

// Starts as {0}. May hold any bytes; `data` is NULL or has a NUL after `length` of them.
typedef struct {
    char *data;
    size_t length, capacity;
} Text;

void text_destroy(Text *text);
void text_clear(Text *text);
void text_append(Text *text, const char *string);
void text_append_bytes(Text *text, const void *bytes, size_t length);
void text_append_char(Text *text, char character);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Appends UTF-8 as it would have been typed without a Japanese keyboard: "ｌｅｖｅｌ　５" becomes
// "level 5". All but full-width ASCII and the ideographic space stays as it is.
void text_append_half_width(Text *text, const char *string);

static inline const char *text_string(const Text *text) {
    return text->data ? text->data : "";
}

// A piece of another string, not ended by a NUL.
typedef struct {
    const char *start;
    size_t length;
} StringView;

// Prints a view, cut to a length that suits a message, through "%.*s".
#define VIEW_ARGS(word) (int)((word).length < 100 ? (word).length : 100), (word).start

StringView view_of(const char *string);

static inline void text_set(Text *text, StringView word) {
    text_clear(text);
    text_append_bytes(text, word.start, word.length);
}

// Takes the next run of non-blanks from *cursor. Its length is 0 at the end of the string.
StringView word_next(const char **cursor);
StringView word_peek(const char *cursor);

// All that is left of the string, without blanks at either end.
StringView word_rest(const char *cursor);

bool view_is(StringView word, const char *string);
bool view_is_any_case(StringView word, const char *string);

// All of it must be a decimal number. An integer past the range becomes its nearest end.
bool view_to_int64(StringView word, int64_t *value);
bool view_to_double(StringView word, double *value);
