#include "record/scan.h"

#include "os/encoding.h"

#include <string.h>

bool scan_number(const char **cursor, int *number) {
    if (!is_digit(**cursor))
        return false;
    int64_t value = 0;
    for (; is_digit(**cursor); ++*cursor)
        value = min_int64(value * 10 + **cursor - '0', SCAN_NUMBER_LIMIT);
    *number = (int)value;
    return true;
}

bool scan_duration(const char **cursor, int64_t *milliseconds) {
    int part;
    if (!scan_number(cursor, &part))
        return false;
    int64_t seconds = part;
    for (int i = 0; i < 2 && **cursor == ':'; i++) {
        const char *at = skip_blanks(*cursor + 1);
        if (!scan_number(&at, &part))
            break;
        seconds = seconds * 60 + part;
        *cursor = at;
    }
    *milliseconds = min_int64(seconds, SCAN_NUMBER_LIMIT) * 1000;
    if (scan_take(cursor, "."))
        for (int64_t unit = 100; is_digit(**cursor); ++*cursor, unit /= 10)
            *milliseconds += unit * (**cursor - '0');
    return true;
}

bool scan_clock(const char **cursor, int64_t *milliseconds, int64_t *total_seconds) {
    if (**cursor != '(')
        return false;
    const char *at = skip_blanks(*cursor + 1);
    if (at[strspn(at, "0123456789")] != ':' || !scan_duration(&at, milliseconds))
        return false;
    at = skip_blanks(at);
    *total_seconds = -1;
    if (scan_take(&at, "/")) {
        at = skip_blanks(at);
        if (scan_duration(&at, total_seconds))
            *total_seconds /= 1000;
        at = skip_blanks(at);
    }
    if (*at != ')')
        return false;
    *cursor = at + 1;
    return true;
}

Word word_trimmed(const char *start, const char *end) {
    const char *first = skip_blanks(start);
    start = first < end ? first : end;
    for (;;) {
        if (end > start && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        else if (end - start >= 3 && starts_with(end - 3, "　"))
            end -= 3;
        else if (end - start >= 2 && starts_with(end - 2, "\u00a0"))
            end -= 2;
        else
            return (Word){start, (size_t)(end - start)};
    }
}

Word word_trimmed_rest(const char *start) {
    return word_trimmed(start, start + strlen(start));
}

bool scan_key_value(const char *line, Word *key, Word *value) {
    for (const char *at = line; *at; at++) {
        const char *after = at;
        if (scan_take(&after, ":") || scan_take(&after, "：")) {
            *key = word_trimmed(line, at);
            *value = word_trimmed_rest(after);
            return key->length > 0 && !memchr(key->start, ' ', key->length) &&
                   (*at != ':' || !starts_with(after, "//"));
        }
    }
    return false;
}

void put_number(Text *text, int64_t number, int width, char pad) {
    char digits[24];
    char *const end = digits + sizeof digits;
    char *at = end;
    do
        *--at = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    while (end - at < width)
        *--at = pad;
    text_append_bytes(text, at, (size_t)(end - at));
}

void put_clock(Text *text, int64_t milliseconds, int64_t total_seconds) {
    text_append_char(text, '(');
    put_number(text, milliseconds / 60000, 2, ' ');
    text_append_char(text, ':');
    put_number(text, milliseconds / 1000 % 60, 2, '0');
    text_append_char(text, '/');
    put_number(text, total_seconds / 3600, 2, '0');
    text_append_char(text, ':');
    put_number(text, total_seconds / 60 % 60, 2, '0');
    text_append_char(text, ':');
    put_number(text, total_seconds % 60, 2, '0');
    text_append_char(text, ')');
}

void put_lines(Text *text, const char *prefix, const char *lines) {
    while (lines) {
        const size_t length = strcspn(lines, "\n");
        text_append(text, prefix);
        text_append_bytes(text, lines, length);
        text_append_char(text, '\n');
        lines = lines[length] ? lines + length + 1 : NULL;
    }
}

int character_width(uint32_t character) {
    const bool half_width_kana = character >= 0xff61 && character <= 0xff9f;
    return character >= 0x2460 && !half_width_kana ? 2 : 1;
}

int display_width(Word word) {
    int width = 0;
    for (const char *at = word.start; at < word.start + word.length;)
        width += character_width(utf8_next(&at));
    return width;
}

void put_blanks(Text *text, int count) {
    static const char blanks[] = "                ";
    for (; count > 0; count -= (int)sizeof blanks - 1)
        text_append_bytes(text, blanks, (size_t)min_int(count, sizeof blanks - 1));
}
