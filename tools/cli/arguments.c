#include "cli/arguments.h"

#include "cli/printable.h"
#include "os/file.h"
#include "os/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_typed_as(StringView typed, const char *name) {
    Text copy = {0};
    text_append_bytes(&copy, typed.start, typed.length);
    const bool is_same = copy.data && strcmp(fold_typed(copy.data), name) == 0;
    text_destroy(&copy);
    return is_same;
}

int program_choose_language(const Program *program, int count, char **arguments) {
    Error error;
    if (!language_take_flag(&count, arguments, &error))
        program_refuse(program, "%s", error.message);
    return count;
}

static void print_help(const Program *program) {
    Text page = {0};
    language_append_help(program->help, &page);
    print_and_destroy(&page);
}

void program_answer_help(const Program *program, int count, char **arguments) {
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++) {
        const StringView argument = view_of(arguments[i]);
        if (is_typed_as(argument, "--help") || is_typed_as(argument, "-h"))
            print_help(program);
        else if (is_typed_as(argument, "--version"))
            printf("%.*s %s\n", VIEW_ARGS(word_peek(program->name)), TOKIN_VERSION);
        else
            continue;
        exit(program_finish(program, true, NULL));
    }
}

void program_refuse(const Program *program, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program->name);
    vfprintf(stderr, tr(format), arguments);
    fputc('\n', stderr);
    fprintf(stderr, tr("Try '%s --help'.\n"), program->name);
    va_end(arguments);
    exit(EXIT_WRONG_CALL);
}

void program_protect_input(const Program *program, const char *input, const char *output) {
    if (output && path_kind(output) == PATH_FILE && paths_are_same(input, output))
        program_refuse(program, "writing '%s' would overwrite the input", output);
}

void program_note(const char *name, const char *format, ...) {
    Text note = {0};
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&note, tr(format), arguments);
    va_end(arguments);
    append_printable(&line, text_string(&note));
    fprintf(stderr, "%s: %s\n", name, text_string(&line));
    text_destroy(&note);
    text_destroy(&line);
}

int program_finish(const Program *program, bool ok, const Error *error) {
    // The cause of an earlier failure is long gone from errno, but another write brings it back.
    errno = EIO;
    if (ferror(stdout))
        putchar('\n');
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (!ok)
        program_note(program->name, "%s", error->message);
    else if (!written)
        program_note(program->name, "cannot write the output: %s", error_cause(errno));
    return ok && written ? EXIT_DONE : EXIT_FAILED;
}

bool shard_parse(const char *text, Shard *shard) {
    const char *slash = strchr(text, '/');
    return slash && view_to_int64((StringView){text, (size_t)(slash - text)}, &shard->index) &&
           view_to_int64(view_of(slash + 1), &shard->count) && shard->index >= 1 &&
           shard->index <= shard->count && shard->count <= INT32_MAX;
}

static void store(const Program *program, const Flag *flag, char *value) {
    if (flag->is_keyword || (!flag->string && !flag->list))
        fold_typed(value);
    if (flag->string) {
        *flag->string = value;
    } else if (flag->list) {
        StringList *list = flag->list;
        list->items = memory_grow(list->items, &list->capacity, list->count + 1, sizeof value);
        list->items[list->count++] = value;
    } else if (flag->shard) {
        if (!shard_parse(value, flag->shard))
            program_refuse(program, "%s takes I/N with I from 1 to N, not '%s'", flag->name, value);
    } else if (flag->integer) {
        if (!view_to_int64(view_of(value), flag->integer) || (double)*flag->integer < flag->min ||
            (double)*flag->integer > flag->max)
            program_refuse(program, "%s takes a whole number from %.0f to %.0f, not '%s'",
                           flag->name, flag->min, flag->max, value);
    } else if (!view_to_double(view_of(value), flag->real) || *flag->real < flag->min ||
               *flag->real > flag->max) {
        program_refuse(program, "%s takes a number from %g to %g, not '%s'", flag->name, flag->min,
                       flag->max, value);
    }
}

// Of "--flag" or "--flag=VALUE". The value is NULL in the first form.
static StringView split_flag(char *argument, char **value) {
    const char *at = argument;
    const char *end = at;
    while (*at && fold_character(utf8_next(&at)) != '=')
        end = at;
    *value = *end ? argument + (at - argument) : NULL;
    return (StringView){argument, (size_t)(end - argument)};
}

int program_parse_flags(const Program *program, const Flag *flags, int count, char **arguments) {
    count = program_choose_language(program, count, arguments);
    program_answer_help(program, count, arguments);
    int kept = 0;
    bool flags_ended = false;
    for (int i = 1; i < count; i++) {
        char *value;
        const StringView name = split_flag(arguments[i], &value);
        const Flag *flag = flags;
        while (flag->name && !is_typed_as(name, flag->name))
            flag++;
        if (flags_ended || (!flag->name && (name.start[0] != '-' || !name.start[1])))
            arguments[kept++] = arguments[i];
        else if (strcmp(arguments[i], "--") == 0)
            flags_ended = true;
        else if (!flag->name)
            program_refuse(program, "unknown flag '%.*s'", VIEW_ARGS(name));
        else if (flag->present && value)
            program_refuse(program, "%s takes no value", flag->name);
        else if (flag->present)
            *flag->present = true;
        else if (value || i + 1 < count)
            store(program, flag, value ? value : arguments[++i]);
        else
            program_refuse(program, "%s needs a value", flag->name);
    }
    return kept;
}

int program_dispatch(const Program *program, const Subcommand *subcommands, int count,
                     char **arguments) {
    count = program_choose_language(program, count, arguments);
    if (count < 2)
        program_refuse(program, "a command is needed");
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        if (is_typed_as(view_of(arguments[1]), subcommand->name))
            return subcommand->run(count - 1, arguments + 1);
    program_answer_help(program, 2, arguments);
    program_refuse(program, "unknown command '%s'", arguments[1]);
}
