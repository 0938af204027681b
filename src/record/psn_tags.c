#include "record/psn.h"

#include "record/scan.h"

#include <string.h>

// The first tag for a key is the one that is written.
static const struct {
    const char *tag, *key;
} tags[] = {
    {"Sente", HEADER_BLACK},          {"Gote", HEADER_WHITE},
    {"Event", HEADER_EVENT},          {"Site", HEADER_SITE},
    {"Date", HEADER_START},           {"EndDate", HEADER_END},
    {"Opening", HEADER_OPENING},      {"Time", HEADER_TIME},
    {"Title", HEADER_TITLE},          {"Note", HEADER_NOTE},
    {"SenteTime", HEADER_BLACK_TIME}, {"GoteTime", HEADER_WHITE_TIME},
    {"MaxMoves", HEADER_MOVE_LIMIT},  {"Impasse", HEADER_IMPASSE},
    {"Black", HEADER_BLACK},          {"White", HEADER_WHITE},
    {"Venue", HEADER_SITE},           {"TimeControl", HEADER_TIME},
};

const char *psn_tag_of_key(const char *key) {
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (strcmp(key, tags[i].key) == 0)
            return tags[i].tag;
    return key;
}

Word psn_key_of_tag(Word tag) {
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (word_is_any_case(tag, tags[i].tag))
            return word_of(tags[i].key);
    return tag;
}

TagRole psn_tag_role(Word tag) {
    if (word_is_any_case(tag, "SFEN") || word_is_any_case(tag, "FEN"))
        return TAG_SFEN;
    if (word_is_any_case(tag, "Handicap"))
        return TAG_HANDICAP;
    return word_is_any_case(tag, "Result") ? TAG_RESULT : TAG_OTHER;
}

bool psn_scan_tag(const char **cursor, Word *tag, Text *value) {
    const char *at = *cursor;
    if (!scan_take(&at, "["))
        return false;
    *tag = (Word){at, strcspn(at, " \t:\"]")};
    at += tag->length;
    scan_take(&at, ":");
    at = skip_blanks(at);
    if (tag->length == 0 || !(scan_take(&at, "\"") || scan_take(&at, "“")))
        return false;
    // Not every writer escapes quotes, so only one before the bracket ends the value.
    for (text_clear(value); *at; at++) {
        const char *after = at;
        if ((scan_take(&after, "\"") || scan_take(&after, "”")) && *skip_blanks(after) == ']') {
            *cursor = skip_blanks(after) + 1;
            return true;
        }
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        text_append_char(value, *at);
    }
    return false;
}
