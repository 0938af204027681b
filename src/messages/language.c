#include "messages/language.h"

#include "messages/catalogue.h"

#include <string.h>

static const Translation *const parts[] = {
    ja_common, ja_rules, ja_records, ja_engine, ja_client, ja_analyze, ja_board,  ja_book,
    ja_csa,    ja_kifu,  ja_match,   ja_play,   ja_train,  ja_tsume,   ja_xboard,
};

static const char *to_japanese(const char *english) {
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const Translation *entry = parts[i]; entry->english; entry++)
            if (entry->english[0] == english[0] && strcmp(entry->english, english) == 0)
                return entry->japanese;
    return english;
}

void language_set_japanese(bool japanese) {
    translator_set(japanese ? to_japanese : NULL);
}

bool language_is_japanese(void) {
    return translator_is_set();
}

const char *tr_if(bool japanese, const char *english) {
    return japanese ? to_japanese(english) : english;
}

static bool flag_was_given;

bool language_flag_was_given(void) {
    return flag_was_given;
}

static bool choose(const char *typed, Error *error) {
    Text name = {0};
    text_append_half_width(&name, typed);
    const bool japanese = view_is_any_case(view_of(text_string(&name)), "ja");
    const bool english = view_is_any_case(view_of(text_string(&name)), "en");
    text_destroy(&name);
    if (!japanese && !english)
        return FAIL(error, "--lang takes en or ja, not '%s'", typed);
    language_set_japanese(japanese);
    flag_was_given = true;
    return true;
}

bool language_take_flag(int *count, char **arguments, Error *error) {
    // A program with commands comes here twice, and the flag is gone by the second time.
    if (!flag_was_given)
        language_set_japanese(locale_is_japanese());

    Text word = {0};
    bool ok = true;
    bool flags_ended = false;
    int kept = min_int(*count, 1);
    for (int i = 1; i < *count && ok; i++) {
        text_clear(&word);
        text_append_half_width(&word, arguments[i]);
        const char *flag = text_string(&word);
        flags_ended |= strcmp(flag, "--") == 0;
        if (!flags_ended && strncmp(flag, "--lang=", 7) == 0)
            ok = choose(flag + 7, error);
        else if (!flags_ended && strcmp(flag, "--lang") == 0)
            ok = ++i < *count ? choose(arguments[i], error) : FAIL(error, "%s needs a value", flag);
        else
            arguments[kept++] = arguments[i];
    }
    text_destroy(&word);
    if (kept < *count)
        arguments[kept] = NULL;
    *count = kept;
    return ok;
}

// The entry of the most whole lines that the page starts with, or NULL.
static const Translation *longest_run(const char *page) {
    const Translation *longest = NULL;
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const Translation *entry = parts[i]; entry->english; entry++) {
            const size_t length = strlen(entry->english);
            if (length > most && entry->english[length - 1] == '\n' &&
                strncmp(entry->english, page, length) == 0) {
                longest = entry;
                most = length;
            }
        }
    return longest;
}

void language_append_page(const char *english, Text *text) {
    while (*english) {
        const Translation *run = language_is_japanese() ? longest_run(english) : NULL;
        const char *line_end = strchr(english, '\n');
        size_t length = line_end ? (size_t)(line_end + 1 - english) : strlen(english);
        if (run) {
            text_append(text, run->japanese);
            length = strlen(run->english);
        } else {
            text_append_bytes(text, english, length);
        }
        english += length;
    }
}

void language_append_help(const char *english, Text *text) {
    language_append_page(english, text);
    text_format(text, "\n%s\n",
                tr("--lang en|ja chooses the language. The default is the system's."));
}
