// JSON values read from a source, one top-level value at a time.
#pragma once

#include "record/line_source.h"

enum { JSON_DEPTH_LIMIT = 2000, JSON_VALUE_LIMIT = 20000000 };

typedef enum { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

// Values lie in the order of the text, so an array's or object's members follow it directly.
typedef struct {
    JsonKind kind;
    uint32_t size;        // this value and all within it
    uint32_t key, string; // offsets into JsonTree.strings
    uint32_t line;
    double number; // 0 or 1 for JSON_BOOL
} Json;

// Starts with `source` set, and the rest zero.
typedef struct {
    LineSource *source;
    const char *at; // in the present line, or NULL
    Json *values;
    size_t count, capacity;
    Text strings;
} JsonTree;

void json_tree_destroy(JsonTree *tree);

// The next character that is not white space, or 0 at the end. `at` is left on it.
char json_tree_peek(JsonTree *tree);

// Reads a value, which becomes values[0].
bool json_tree_read(JsonTree *tree, Error *error);

// Goes through an array or object. Any other value has no members, and nor has NULL.
// NOLINTBEGIN(bugprone-macro-parentheses): declares the name
#define FOR_EACH_MEMBER(member, parent)                                                            \
    for (const Json *member = (parent) ? (parent) + 1 : NULL;                                      \
         member && member < (parent) + (parent)->size; member += member->size)
// NOLINTEND(bugprone-macro-parentheses)

// NULL unless `object` is one and has a member of this key and kind.
const Json *json_member(const JsonTree *tree, const Json *object, const char *key, JsonKind kind);

static inline const char *json_key(const JsonTree *tree, const Json *value) {
    return tree->strings.data + value->key;
}

// Empty for NULL and for other kinds.
static inline const char *json_string(const JsonTree *tree, const Json *value) {
    return value ? tree->strings.data + value->string : "";
}
