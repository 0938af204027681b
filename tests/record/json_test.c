#include "record/json.h"
#include "support/check.h"

#include <math.h>

TEST(json_puts_commas_between_members_only) {
    Text text = {0};
    JsonWriter json = {.text = &text};
    text_append(&text, "x = ");
    json_begin_object(&json, NULL);
    json_begin_array(&json, "a");
    json_begin_array(&json, NULL);
    json_end_array(&json);
    json_begin_object(&json, NULL);
    json_end_object(&json);
    json_write_bool(&json, NULL, true);
    json_end_array(&json);
    json_write_null(&json, "b");
    json_write_string(&json, "c", NULL);
    json_end_object(&json);
    text_append_char(&text, '\n');
    json_write_bool(&json, NULL, false);
    CHECK_STRING(text.data, "x = {\"a\":[[],{},true],\"b\":null,\"c\":null}\nfalse");
    text_destroy(&text);
}

TEST(json_numbers_are_always_valid) {
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_begin_array(&json, NULL);
    json_write_int(&json, NULL, INT64_MIN);
    json_write_uint(&json, NULL, UINT64_MAX);
    json_write_double(&json, NULL, 0.05);
    json_write_double(&json, NULL, -0.0);
    json_write_double(&json, NULL, HUGE_VAL);
    json_write_fixed(&json, NULL, -12.345, 1);
    json_write_fixed(&json, NULL, -0.004, 2);
    json_write_fixed(&json, NULL, (double)NAN, 2);
    json_end_array(&json);
    CHECK_STRING(text.data,
                 "[-9223372036854775808,18446744073709551615,0.05,0,null,-12.3,0.00,null]");
    text_destroy(&text);
}

TEST(json_keys_and_strings_are_safe_in_a_script_element) {
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_begin_object(&json, NULL);
    json_write_string(&json, "<!--", "</script>\"\\\n\t歩\xff");
    json_end_object(&json);
    CHECK_STRING(text.data, "{\"\\u003c!--\":\"\\u003c/script>\\\"\\\\\\n\\u0009歩\\ufffd\"}");
    text_destroy(&text);
}
