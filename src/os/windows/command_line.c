#include "os/windows/command_line.h"

#include <string.h>

// Backslashes stand for themselves, except before a quote.
static void append_argument(const char *argument, Text *line) {
    if (*argument && !strpbrk(argument, " \t\r\n\v\"*?&|<>^(),;")) {
        text_append(line, argument);
        return;
    }
    text_append_char(line, '"');
    for (size_t backslashes = 0;; argument++) {
        if (*argument == '"' || !*argument)
            for (size_t i = 0; i < backslashes + (*argument == '"'); i++)
                text_append_char(line, '\\');
        if (!*argument)
            break;
        text_append_char(line, *argument);
        backslashes = *argument == '\\' ? backslashes + 1 : 0;
    }
    text_append_char(line, '"');
}

static bool is_batch_file(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot &&
           (word_is_any_case(word_of(dot), ".bat") || word_is_any_case(word_of(dot), ".cmd"));
}

bool command_line_format(const char *path, const char *const *arguments, Text *line, Error *error) {
    append_argument(path, line);
    while (*++arguments) {
        // No quoting keeps the command interpreter from acting on these.
        if (is_batch_file(path) && strpbrk(*arguments, "\"%\r\n"))
            return FAIL(error, "a batch file cannot be given a quote, a %% or a line end");
        text_append_char(line, ' ');
        append_argument(*arguments, line);
    }
    return true;
}
