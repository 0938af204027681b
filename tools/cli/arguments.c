#include "cli/arguments.h"

#include "cli/printable.h"
#include "os/file.h"
#include "os/memory.h"
#include "os/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void program_answer_help(const Program *program, int count, char **arguments) {
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)
            fputs(program->help, stdout);
        else if (strcmp(arguments[i], "--version") == 0)
            printf("%.*s %s\n", WORD_ARGS(word_peek(program->name)), TOKIN_VERSION);
        else
            continue;
        exit(program_finish(program, true, NULL));
    }
}

void program_refuse(const Program *program, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", program->name);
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
    text_vformat(&note, format, arguments);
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
        program_note(program->name, "cannot write the output: %s", strerror(errno));
    return ok && written ? EXIT_DONE : EXIT_FAILED;
}

bool shard_parse(const char *text, Shard *shard) {
    const char *slash = strchr(text, '/');
    return slash && word_to_int64((Word){text, (size_t)(slash - text)}, &shard->index) &&
           word_to_int64(word_of(slash + 1), &shard->count) && shard->index >= 1 &&
           shard->index <= shard->count && shard->count <= INT32_MAX;
}

static void store(const Program *program, const Flag *flag, const char *value) {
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
        if (!word_to_int64(word_of(value), flag->integer) || (double)*flag->integer < flag->min ||
            (double)*flag->integer > flag->max)
            program_refuse(program, "%s takes a whole number from %.0f to %.0f, not '%s'",
                           flag->name, flag->min, flag->max, value);
    } else if (!word_to_double(word_of(value), flag->real) || *flag->real < flag->min ||
               *flag->real > flag->max) {
        program_refuse(program, "%s takes a number from %g to %g, not '%s'", flag->name, flag->min,
                       flag->max, value);
    }
}

int program_parse_flags(const Program *program, const Flag *flags, int count, char **arguments) {
    program_answer_help(program, count, arguments);
    int kept = 0;
    bool flags_ended = false;
    for (int i = 1; i < count; i++) {
        const char *argument = arguments[i];
        if (flags_ended || argument[0] != '-' || argument[1] == '\0') {
            arguments[kept++] = arguments[i];
            continue;
        }
        flags_ended = strcmp(argument, "--") == 0;
        if (flags_ended)
            continue;

        const Word name = {argument, strcspn(argument, "=")};
        const char *attached = argument[name.length] ? argument + name.length + 1 : NULL;
        const Flag *flag = flags;
        while (flag->name && !word_is(name, flag->name))
            flag++;
        if (!flag->name)
            program_refuse(program, "unknown flag '%.*s'", WORD_ARGS(name));
        if (flag->present && attached)
            program_refuse(program, "%s takes no value", flag->name);
        if (flag->present)
            *flag->present = true;
        else if (attached || i + 1 < count)
            store(program, flag, attached ? attached : arguments[++i]);
        else
            program_refuse(program, "%s needs a value", flag->name);
    }
    return kept;
}

int program_dispatch(const Program *program, const Subcommand *subcommands, int count,
                     char **arguments) {
    if (count < 2)
        program_refuse(program, "a command is needed");
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        if (strcmp(arguments[1], subcommand->name) == 0)
            return subcommand->run(count - 1, arguments + 1);
    program_answer_help(program, 2, arguments);
    program_refuse(program, "unknown command '%s'", arguments[1]);
}
