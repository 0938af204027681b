// Small steps for taking a line of UTF-8 apart, and for putting one together. A scan_ function that
// returns false leaves the cursor where it was.
#pragma once

#include "os/encoding.h"
#include "shogi/types.h"

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool is_letter(char character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static inline bool scan_take(const char **cursor, const char *literal) {
    const char *at = *cursor;
    while (*literal)
        if (*at++ != *literal++)
            return false;
    *cursor = at;
    return true;
}

// Takes an ASCII character, or its full-width form.
static inline bool scan_sign(const char **cursor, char sign) {
    const char *at = *cursor;
    if (*at == '\xef' ? utf8_half_width(utf8_next(&at)) != (uint32_t)sign : *at++ != sign)
        return false;
    *cursor = at;
    return true;
}

// Takes the longest of some literals, which are listed as "a|b". Case does not count, and a Latin
// word must end where its literal does.
bool scan_any(const char **cursor, const char *literals);

static inline bool starts_with(const char *text, const char *literal) {
    return scan_take(&text, literal);
}

// Passes blanks, full-width and no-break ones among them.
static inline const char *skip_blanks(const char *at) {
    for (;;) {
        if (*at == ' ' || *at == '\t')
            at++;
        else if (!scan_take(&at, "　") && !scan_take(&at, "\u00a0"))
            return at;
    }
}

// Such as "76".
static inline bool scan_digit_square(const char **cursor, Square *square) {
    const char *at = *cursor;
    if (at[0] < '1' || at[0] > '9' || at[1] < '1' || at[1] > '9')
        return false;
    *square = square_at(at[0] - '1', at[1] - '1');
    *cursor += 2;
    return true;
}

enum { SCAN_NUMBER_LIMIT = 999999999 };

// Digits, all of one width. A number past SCAN_NUMBER_LIMIT reads as that limit.
bool scan_number(const char **cursor, int *number);

// Whether the text has one of the literals, listed as for scan_any, in its first few hundred bytes.
bool mentions(StringView text, const char *literals);

// In names, case, width, blanks and hyphens do not count. For the first, `name` may be NULL. For
// the second, the name must end after the words, or go on with a blank or a bracket, as before a
// grade.
bool name_contains(const char *name, const char *part);
bool name_starts_with(const char *name, const char *words);

// The start of a text with full-width ASCII folded, for a parser that knows only ASCII.
typedef struct {
    char text[48];
} Folded;

Folded folded_of(const char *text);

// The place in the text that answers to `at` in its folded copy.
const char *folded_place(const char *text, const Folded *folded, const char *at);

// "S", "M:SS" or "H:MM:SS", perhaps with a fraction of a second.
bool scan_duration(const char **cursor, int64_t *milliseconds);

// "( 0:05/00:01:10)", where the total after the slash may be missing: it is then -1.
bool scan_clock(const char **cursor, int64_t *milliseconds, int64_t *total_seconds);

// Without the blanks that skip_blanks knows at either end.
StringView view_trimmed(const char *start, const char *end);
StringView word_trimmed_rest(const char *start);

// Splits "key: value" at the first ASCII or full-width colon. The key has no blanks.
bool scan_key_value(const char *line, StringView *key, StringView *value);

// The number, which is not negative, filled up to `width` with `pad` on the left.
void put_number(Text *text, int64_t number, int width, char pad);

// What scan_clock reads.
void put_clock(Text *text, int64_t milliseconds, int64_t total_seconds);

// Each line of `lines`, which may be NULL, after the prefix.
void put_lines(Text *text, const char *prefix, const char *lines);

// Columns on a terminal, where Japanese characters take two.
int character_width(uint32_t character);
int display_width(StringView word);

void put_blanks(Text *text, int count);
