#include "record/json_tree.h"

#include "os/memory.h"
#include "record/scan.h"

#include <stdlib.h>
#include <string.h>

void json_tree_destroy(JsonTree *tree) {
    memory_free(tree->values);
    text_destroy(&tree->strings);
}

static char peek_past_blanks(JsonTree *tree) {
    for (;;) {
        if (tree->at && *(tree->at = skip_blanks(tree->at)))
            return *tree->at;
        tree->at = line_source_next(tree->source);
        if (!tree->at)
            return '\0';
    }
}

char json_tree_peek(JsonTree *tree) {
    return tree->at && *tree->at > ' ' ? *tree->at : peek_past_blanks(tree);
}

static bool take(JsonTree *tree, char character) {
    if (json_tree_peek(tree) != character)
        return false;
    tree->at++;
    return true;
}

static bool expected(JsonTree *tree, const char *what, Error *error) {
    if (!json_tree_peek(tree))
        return FAIL(error, "the JSON ends where %s should be", what);
    return FAIL(error, "the JSON has '%.20s' where %s should be", tree->at, what);
}

static bool scan_code_unit(const char **cursor, uint32_t *unit) {
    char digits[5] = "";
    for (int i = 0; i < 4 && (*cursor)[i]; i++)
        digits[i] = (*cursor)[i];
    if (strspn(digits, "0123456789abcdefABCDEF") != 4)
        return false;
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    *cursor += 4;
    return true;
}

// The cursor is past the backslash.
static bool read_escape(const char **cursor, Text *text) {
    static const char names[] = "\"\\/bfnrt";
    const char *name = **cursor ? strchr(names, **cursor) : NULL;
    if (name) {
        text_append_char(text, "\"\\/\b\f\n\r\t"[name - names]);
        ++*cursor;
        return true;
    }
    uint32_t code;
    if (!scan_take(cursor, "u") || !scan_code_unit(cursor, &code))
        return false;
    const char *after = *cursor;
    uint32_t low;
    if (code >> 10 == 0x36 && scan_take(&after, "\\u") && scan_code_unit(&after, &low) &&
        low >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
        *cursor = after;
    }
    utf8_append(text, code == 0 || code >> 11 == 0x1b ? REPLACEMENT_CHARACTER : code);
    return true;
}

// The opening quote has been taken.
static bool read_string(JsonTree *tree, uint32_t *offset, Error *error) {
    if (tree->strings.length > UINT32_MAX / 4)
        return FAIL(error, "the JSON of one game is longer than the limit of 1 GiB");
    *offset = (uint32_t)tree->strings.length;
    for (const char *at = tree->at;;) {
        const char *start = at;
        while (*at && *at != '"' && *at != '\\')
            at++;
        text_append_bytes(&tree->strings, start, (size_t)(at - start) + (*at == '"'));
        if (*at == '"') {
            tree->strings.data[tree->strings.length - 1] = '\0';
            tree->at = at + 1;
            return true;
        }
        if (!*at++)
            return FAIL(error, "a JSON string is not closed on its line");
        if (!read_escape(&at, &tree->strings))
            return FAIL(error, "a JSON string has a wrong escape at '%.6s'", at - 1);
    }
}

static bool read_scalar(JsonTree *tree, Json *value, Error *error) {
    const char *at = tree->at;
    int whole;
    if (scan_number(&at, &whole) && *at != '.' && (*at | 0x20) != 'e') {
        value->kind = JSON_NUMBER;
        value->number = whole;
    } else if (at == tree->at && (scan_take(&at, "true") || scan_take(&at, "false"))) {
        value->kind = JSON_BOOL;
        value->number = *tree->at == 't';
    } else if (at > tree->at || !scan_take(&at, "null")) {
        const StringView word = {tree->at, strspn(tree->at, "0123456789+-.eE")};
        if (!view_to_double(word, &value->number))
            return expected(tree, tr("a value"), error);
        value->kind = JSON_NUMBER;
        at = word.start + word.length;
    }
    tree->at = at;
    return true;
}

static bool read_value(JsonTree *tree, uint32_t key, int depth, Error *error);

static bool read_members(JsonTree *tree, bool keyed, int depth, Error *error) {
    const char closer = keyed ? '}' : ']';
    if (depth == JSON_DEPTH_LIMIT)
        return FAIL(error, "the JSON nests deeper than the limit of %d", JSON_DEPTH_LIMIT);
    if (take(tree, closer))
        return true;
    do {
        uint32_t key = 0;
        if (keyed && !take(tree, '"'))
            return expected(tree, tr("a key"), error);
        if (keyed && !read_string(tree, &key, error))
            return false;
        if (keyed && !take(tree, ':'))
            return expected(tree, "':'", error);
        if (!read_value(tree, key, depth + 1, error))
            return false;
    } while (take(tree, ','));
    return take(tree, closer) || expected(tree, keyed ? tr("',' or '}'") : tr("',' or ']'"), error);
}

static bool read_value(JsonTree *tree, uint32_t key, int depth, Error *error) {
    const char first = json_tree_peek(tree);
    if (!first)
        return expected(tree, tr("a value"), error);
    if (tree->count == JSON_VALUE_LIMIT)
        return FAIL(error, "more JSON values in one game than the limit of %d", JSON_VALUE_LIMIT);
    if (tree->count == tree->capacity)
        tree->values = memory_grow(tree->values, &tree->capacity, tree->count + 1, sizeof(Json));
    const size_t index = tree->count++;
    Json *value = &tree->values[index];
    *value = (Json){.size = 1, .key = key, .line = (uint32_t)tree->source->number};
    if (first != '"' && first != '[' && first != '{')
        return read_scalar(tree, value, error);
    tree->at++;
    value->kind = first == '"' ? JSON_STRING : first == '[' ? JSON_ARRAY : JSON_OBJECT;
    if (first == '"')
        return read_string(tree, &value->string, error);
    const bool ok = read_members(tree, first == '{', depth, error);
    tree->values[index].size = (uint32_t)(tree->count - index);
    return ok;
}

bool json_tree_read(JsonTree *tree, Error *error) {
    tree->count = 0;
    // Offset 0 is the empty string, for values without a key or text.
    text_clear(&tree->strings);
    text_append_char(&tree->strings, '\0');
    return read_value(tree, 0, 0, error);
}

const Json *json_member(const JsonTree *tree, const Json *object, const char *key, JsonKind kind) {
    FOR_EACH_MEMBER (member, object) {
        const char *name = json_key(tree, member);
        if (member->kind == kind && scan_take(&name, key) && !*name)
            return member;
    }
    return NULL;
}
