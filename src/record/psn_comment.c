#include "record/psn_comment.h"

#include "record/evaluation.h"
#include "record/psn.h"
#include "record/scan.h"

#include <string.h>

// "[%eval SCORE MOVE... #NODES; DETAILS]" and "[%result 1-0 REASON]".
static bool read_command(Builder *builder, const Text *comment) {
    if (builder->lost || !starts_with(text_string(comment), "[%") ||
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
    } else if (scan_take(&at, "[%result ") && finish_parse(at).reason != FINISH_NONE) {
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
    Word tag;
    Text value = {0};
    const bool is_tag = psn_scan_tag(&line, &tag, &value);
    text_destroy(&value);
    return is_tag || (opener != '{' && line[0] == '#');
}

static const char *gather(Source *source, const char *at, Text *comment) {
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
        at = source_next(source);
        if (at && opens_game(at, opener))
            source_unread(source);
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
        builder_abandon(builder, "'%c' is not closed%s", opener,
                        comment.length > MAX_COMMENT_BYTES ? " within the limit of 16 MiB" : "");
    } else if (opener != '{') {
        builder_add_comment(builder, word_rest(comment.data));
    } else if (!read_command(builder, &comment)) {
        resolve_references(&comment);
        builder_add_comment(builder, word_of(comment.data));
    }
    text_destroy(&comment);
    return at;
}
