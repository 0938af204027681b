#include "client/option.h"

#include "os/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char *copy_word(StringView word) {
    return memcpy(memory_zeroed(word.length + 1, 1), word.start, word.length);
}

static bool is_keyword(StringView word) {
    return view_is(word, "type") || view_is(word, "default") || view_is(word, "min") ||
           view_is(word, "max") || view_is(word, "var");
}

// The words up to the next keyword.
static StringView take_phrase(const char **cursor) {
    StringView phrase = {word_peek(*cursor).start, 0};
    for (StringView word; (word = word_peek(*cursor)).length > 0 && !is_keyword(word);) {
        word_next(cursor);
        phrase.length = (size_t)(*cursor - phrase.start);
    }
    return phrase;
}

static UsiEngineOptionType type_named(StringView name) {
    static const char *const names[] = {"check", "spin", "combo", "button"};
    UsiEngineOptionType type = 0;
    while (type < ENGINE_OPTION_STRING && !view_is(name, names[type]))
        type++;
    return type;
}

bool usi_engine_option_parse(const char *fields, UsiEngineOption *option) {
    *option = (UsiEngineOption){.type = ENGINE_OPTION_STRING, .min = INT64_MIN, .max = INT64_MAX};
    if (!view_is(word_next(&fields), "name"))
        return false;
    const StringView name = take_phrase(&fields);
    if (name.length == 0)
        return false;

    StringView default_value = view_of("");
    size_t capacity = 0;
    for (StringView keyword; (keyword = word_next(&fields)).length > 0;) {
        if (view_is(keyword, "default") && option->type == ENGINE_OPTION_STRING) {
            default_value = word_rest(fields);
            break;
        }
        const StringView value = take_phrase(&fields);
        if (view_is(keyword, "type")) {
            option->type = type_named(value);
            option->is_filename = view_is(value, "filename");
        } else if (view_is(keyword, "default")) {
            default_value = value;
        } else if (view_is(keyword, "var")) {
            option->choices =
                memory_grow(option->choices, &capacity, option->choice_count + 1, sizeof(char *));
            option->choices[option->choice_count++] = copy_word(value);
        } else {
            view_to_int64(value, view_is(keyword, "min") ? &option->min : &option->max);
        }
    }
    option->name = copy_word(name);
    option->default_value =
        copy_word(view_is(default_value, "<empty>") ? view_of("") : default_value);
    return true;
}

void usi_engine_option_destroy(UsiEngineOption *option) {
    for (size_t i = 0; i < option->choice_count; i++)
        free(option->choices[i]);
    free(option->choices);
    free(option->name);
    free(option->default_value);
    free(option->value);
    *option = (UsiEngineOption){0};
}

static bool check_choice(const UsiEngineOption *option, const char *value, Error *error) {
    Text choices = {0};
    bool found = option->choice_count == 0;
    for (size_t i = 0; i < option->choice_count; i++) {
        found |= view_is_any_case(view_of(value), option->choices[i]);
        text_format(&choices, "%s%s", i > 0 ? ", " : "", option->choices[i]);
    }
    if (!found)
        error_format(error, "option %s cannot be '%s': it takes one of %s", option->name, value,
                     text_string(&choices));
    text_destroy(&choices);
    return found;
}

bool usi_engine_option_check(const UsiEngineOption *option, const char *value, Error *error) {
    const StringView word = view_of(value);
    int64_t number;
    switch (option->type) {
    case ENGINE_OPTION_CHECK:
        return view_is(word, "true") || view_is(word, "false") ||
               FAIL(error, "option %s takes true or false, not '%s'", option->name, value);
    case ENGINE_OPTION_SPIN:
        return (view_to_int64(word, &number) && number >= option->min && number <= option->max) ||
               FAIL(error,
                    "option %s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                    option->name, option->min, option->max, value);
    case ENGINE_OPTION_COMBO:
        return check_choice(option, value, error);
    default:
        return true;
    }
}
