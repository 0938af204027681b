// Writes JSON without blanks. The result is also safe inside a page's script element.
//
//     JsonWriter json = {.text = &text};
//     json_begin_object(&json, NULL);
//     json_write_int(&json, "ply", 1);
//     json_end_object(&json);
//
// `key` names a member of an object. It is NULL in an array and at the top, where no comma parts
// the values: append a line feed to the text between them.
#pragma once

#include "os/text.h"

typedef struct {
    Text *text;
    int depth;
    bool needs_comma;
} JsonWriter;

void json_begin_object(JsonWriter *json, const char *key);
void json_end_object(JsonWriter *json);
void json_begin_array(JsonWriter *json, const char *key);
void json_end_array(JsonWriter *json);

void json_write_null(JsonWriter *json, const char *key);
void json_write_bool(JsonWriter *json, const char *key, bool value);
void json_write_int(JsonWriter *json, const char *key, int64_t value);
void json_write_uint(JsonWriter *json, const char *key, uint64_t value);

// Infinities and NaN become null. The first has up to 15 significant digits.
void json_write_double(JsonWriter *json, const char *key, double value);
void json_write_fixed(JsonWriter *json, const char *key, double value, int decimals);

// NULL becomes null, and bytes that are not UTF-8 become U+FFFD.
void json_write_string(JsonWriter *json, const char *key, const char *string);

// For JSON that is formatted by hand.
void json_append_string(Text *text, const char *string);

static inline const char *json_boolean(bool value) {
    return value ? "true" : "false";
}
