#pragma once

#include "os/text.h"

// Appends the string in quotes. Bytes that are not UTF-8 become U+FFFD, and "<" is escaped, so the
// result is also safe inside a page's script element.
void json_append_string(Text *text, const char *string);

static inline const char *json_boolean(bool value) {
    return value ? "true" : "false";
}
