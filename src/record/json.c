#include "record/json.h"

#include "os/encoding.h"

#include <inttypes.h>
#include <math.h>

void json_append_string(Text *text, const char *string) {
    text_append_char(text, '"');
    while (*string) {
        const char *start = string;
        const uint32_t character = utf8_next(&string);
        const bool is_malformed = character == REPLACEMENT_CHARACTER && string == start + 1;
        if (character == '"' || character == '\\' || character == '\n') {
            text_append_char(text, '\\');
            text_append_char(text, (char)(character == '\n' ? 'n' : character));
        } else if (character < ' ' || character == '<' || is_malformed) {
            text_format(text, "\\u%04x", (unsigned)character);
        } else {
            utf8_append(text, character);
        }
    }
    text_append_char(text, '"');
}

static Text *begin_value(JsonWriter *json, const char *key) {
    if (json->needs_comma && json->depth > 0)
        text_append_char(json->text, ',');
    json->needs_comma = true;
    if (key) {
        json_append_string(json->text, key);
        text_append_char(json->text, ':');
    }
    return json->text;
}

static void open_bracket(JsonWriter *json, const char *key, char bracket) {
    text_append_char(begin_value(json, key), bracket);
    json->depth++;
    json->needs_comma = false;
}

static void close_bracket(JsonWriter *json, char bracket) {
    assert(json->depth > 0);
    text_append_char(json->text, bracket);
    json->depth--;
    json->needs_comma = true;
}

void json_begin_object(JsonWriter *json, const char *key) {
    open_bracket(json, key, '{');
}

void json_end_object(JsonWriter *json) {
    close_bracket(json, '}');
}

void json_begin_array(JsonWriter *json, const char *key) {
    open_bracket(json, key, '[');
}

void json_end_array(JsonWriter *json) {
    close_bracket(json, ']');
}

void json_write_null(JsonWriter *json, const char *key) {
    text_append(begin_value(json, key), "null");
}

void json_write_bool(JsonWriter *json, const char *key, bool value) {
    text_append(begin_value(json, key), value ? "true" : "false");
}

void json_write_int(JsonWriter *json, const char *key, int64_t value) {
    text_format(begin_value(json, key), "%" PRId64, value);
}

void json_write_uint(JsonWriter *json, const char *key, uint64_t value) {
    text_format(begin_value(json, key), "%" PRIu64, value);
}

void json_write_double(JsonWriter *json, const char *key, double value) {
    if (isfinite(value))
        text_format(begin_value(json, key), "%.15g", value == 0 ? 0 : value);
    else
        json_write_null(json, key);
}

void json_write_fixed(JsonWriter *json, const char *key, double value, int decimals) {
    const bool rounds_to_zero = fabs(value) * pow(10, decimals) <= 0.5; // never "-0.0"
    if (isfinite(value))
        text_format(begin_value(json, key), "%.*f", decimals, rounds_to_zero ? 0 : value);
    else
        json_write_null(json, key);
}

void json_write_string(JsonWriter *json, const char *key, const char *string) {
    if (string)
        json_append_string(begin_value(json, key), string);
    else
        json_write_null(json, key);
}
