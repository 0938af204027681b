// What Western text has in brackets: tags, comments and our own commands.
#include "record/formats.h"

#include "record/evaluation.h"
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

StringView psn_key_of_tag(StringView tag) {
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (view_is_any_case(tag, tags[i].tag))
            return view_of(tags[i].key);
    return tag;
}

TagRole psn_tag_role(StringView tag) {
    if (view_is_any_case(tag, "SFEN") || view_is_any_case(tag, "FEN"))
        return TAG_SFEN;
    if (view_is_any_case(tag, "Handicap"))
        return TAG_HANDICAP;
    return view_is_any_case(tag, "Result") ? TAG_RESULT : TAG_OTHER;
}

bool psn_scan_tag(const char **cursor, StringView *tag, Text *value) {
    const char *at = *cursor;
    if (!scan_take(&at, "["))
        return false;
    *tag = (StringView){at, strcspn(at, " \t:\"]")};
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

// "[%eval SCORE MOVE... #NODES; DETAILS]" and "[%result 1-0 REASON]".
static bool read_command(Builder *builder, const Text *comment) {
    if (builder->line_failed || !starts_with(text_string(comment), "[%") ||
        comment->data[comment->length - 1] != ']')
        return false;
    Text copy = {0};
    text_append_bytes(&copy, comment->data, comment->length - 1);
    char *details = copy.data + strcspn(copy.data, ";");
    if (*details)
        *details++ = '\0';

    const char *at = copy.data;
    Evaluation evaluation;
    bool understood = false;
    if (scan_take(&at, "[%eval ") && evaluation_parse_line(at, &builder->position, &evaluation)) {
        evaluation_parse_details(details, &evaluation);
        record_set_evaluation(builder->record, builder->node, &evaluation);
        understood = true;
    } else if (scan_take(&at, "[%result ") && finish_parse(at).ending != ENDING_NONE) {
        builder_settle_finish(builder, finish_parse(at));
        understood = true;
    }
    text_destroy(&copy);
    return understood;
}

static void resolve_references(Text *comment) {
    char *out = comment->data;
    for (const char *at = comment->data; *at;) {
        const char *after = at;
        int code;
        if (scan_take(&after, "&#") && scan_number(&after, &code) && scan_take(&after, ";") &&
            code > ' ' && code < 0x7f) {
            *out++ = (char)code;
            at = after;
        } else {
            *out++ = *at++;
        }
    }
    *out = '\0';
    comment->length = (size_t)(out - comment->data);
}

// A bracket left open must not swallow the games after it.
static bool opens_game(const char *line, char opener) {
    StringView tag;
    Text value = {0};
    const bool is_tag = psn_scan_tag(&line, &tag, &value);
    text_destroy(&value);
    return is_tag || (opener != '{' && line[0] == '#');
}

static const char *gather(LineSource *source, const char *at, Text *comment) {
    const char opener = *at++;
    const char closer = opener == '{' ? '}' : opener == '[' ? ']' : ')';
    for (size_t depth = 1; comment->length <= MAX_COMMENT_BYTES;) {
        const char *start = at;
        for (; *at; at++) {
            depth += *at == opener && opener != '{';
            if (*at == closer && --depth == 0)
                break;
        }
        text_append_bytes(comment, start, (size_t)(at - start));
        if (*at)
            return at + 1;
        text_append_char(comment, '\n');
        at = line_source_next(source);
        if (at && opens_game(at, opener))
            line_source_unread(source);
        else if (at)
            continue;
        break;
    }
    return NULL;
}

const char *psn_read_comment(Builder *builder, const char *at) {
    const char opener = *at;
    const size_t first_line = builder->source->number;
    Text comment = {0};
    at = gather(builder->source, at, &comment);
    if (!at) {
        builder->line = first_line;
        builder_fail_game(builder, "'%c' is not closed%s", opener,
                          comment.length > MAX_COMMENT_BYTES ? tr(" within the limit of 16 MiB")
                                                             : "");
    } else if (opener != '{') {
        builder_add_comment(builder, word_rest(comment.data));
    } else if (!read_command(builder, &comment)) {
        resolve_references(&comment);
        builder_add_comment(builder, view_of(comment.data));
    }
    text_destroy(&comment);
    return at;
}
