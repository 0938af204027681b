#include "record/scan.h"

#include <string.h>

static char lower(char character) {
    return is_letter(character) ? (char)(character | 0x20) : character;
}

bool scan_any(const char **cursor, const char *literals) {
    const char *const start = *cursor;
    for (; *literals; literals += *literals == '|') {
        const char *at = start;
        for (; *literals && *literals != '|' && lower(*at) == lower(*literals); at++)
            literals++;
        if ((!*literals || *literals == '|') && at > *cursor &&
            !(is_letter(at[-1]) && is_letter(*at)))
            *cursor = at;
        while (*literals && *literals != '|')
            literals++;
    }
    return *cursor > start;
}

bool mentions(StringView text, const char *literals) {
    for (size_t i = 0; i < text.length && i < 300; i++)
        if (scan_any(&(const char *){text.start + i}, literals))
            return true;
    return false;
}

Folded folded_of(const char *text) {
    Folded folded;
    size_t length = 0;
    while (*text && *text != ' ' && length + 1 < sizeof folded.text) {
        const char *after = text;
        const uint32_t character = *text == '\xef' ? utf8_half_width(utf8_next(&after)) : 0x80;
        folded.text[length++] = character < 0x80 ? (char)character : *text;
        text = character < 0x80 ? after : text + 1;
    }
    folded.text[length] = '\0';
    return folded;
}

const char *folded_place(const char *text, const Folded *folded, const char *at) {
    for (const char *each = folded->text; each < at; each++)
        text += *text == *each ? 1 : sizeof "Ａ" - 1;
    return text;
}

bool scan_number(const char **cursor, int *number) {
    const char *const start = *cursor;
    const bool is_wide = !is_digit(*start);
    int64_t value = 0;
    for (const char *at = start;; *cursor = at) {
        const uint32_t digit = is_wide ? utf8_next(&at) - U'０' : (uint32_t)(*at++ - '0');
        if (digit > 9)
            break;
        value = min_int64(value * 10 + digit, SCAN_NUMBER_LIMIT);
    }
    if (*cursor == start)
        return false;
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
    const char *at = *cursor;
    if (!scan_sign(&at, '('))
        return false;
    at = skip_blanks(at);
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
    if (!scan_sign(&at, ')'))
        return false;
    *cursor = at;
    return true;
}

StringView view_trimmed(const char *start, const char *end) {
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
            return (StringView){start, (size_t)(end - start)};
    }
}

StringView word_trimmed_rest(const char *start) {
    return view_trimmed(start, start + strlen(start));
}

bool scan_key_value(const char *line, StringView *key, StringView *value) {
    for (const char *at = line; *at; at++) {
        const char *after = at;
        if (scan_sign(&after, ':')) {
            *key = view_trimmed(line, at);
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

int display_width(StringView word) {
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

// A character as it counts in a name: without case or width, and passing blanks and hyphens.
static uint32_t next_significant(const char **cursor) {
    for (;;) {
        *cursor = skip_blanks(*cursor);
        if (!**cursor)
            return 0;
        const uint32_t character = utf8_half_width(utf8_next(cursor));
        if (character != '-' && character != '_')
            return character < 0x80 ? (uint32_t)lower((char)character) : character;
    }
}

bool name_contains(const char *name, const char *part) {
    while (name) {
        const char *in_name = name;
        const char *in_part = part;
        uint32_t wanted;
        while ((wanted = next_significant(&in_part)) && wanted == next_significant(&in_name))
            continue;
        if (!wanted)
            return true;
        if (!next_significant(&name))
            break;
    }
    return false;
}

bool name_starts_with(const char *name, const char *words) {
    for (uint32_t wanted; (wanted = next_significant(&words));)
        if (wanted != next_significant(&name))
            return false;
    return !*name || skip_blanks(name) > name || scan_sign(&name, '(');
}
