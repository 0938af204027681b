#include "client/flags.h"

#include "os/file.h"
#include "os/memory.h"
#include "record/writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void program_require_folder(const Program *program, const char *flag, const char *path) {
    Encoding encoding;
    if (path && path_kind(path) == PATH_MISSING && format_of_path(path, &encoding) != FORMAT_COUNT)
        program_refuse(program,
                       "%s takes a folder, which gets a CSA file for each game, and '%s' is named "
                       "like a record; tokin-kifu converts and joins them",
                       flag, path);
}

static void keep_options(EngineFlags *engine, const Program *program, const StringList *options) {
    if (options->count > MAX_OPTION_FLAGS)
        program_refuse(program, "at most %d options can be set", MAX_OPTION_FLAGS);
    for (size_t i = 0; i < options->count; i++) {
        if (strcspn(options->items[i], "=") == 0)
            program_refuse(program, "--option takes NAME=VALUE, as in --option Threads=2");
        engine->options[engine->setup.option_count++] = options->items[i];
    }
}

int engine_flags_parse(EngineFlags *engine, const Program *program, const Flag *own_flags,
                       int count, char **arguments) {
    UsiEngineSetup *setup = &engine->setup;
    *setup = (UsiEngineSetup){.options = engine->options};
    StringList options = {0};
    double timeout = 0;
    const Flag common[] = {
        {"--engine", .string = &setup->command},
        {"--engine-args", .string = &setup->arguments},
        {"--engine-dir", .string = &setup->folder},
        {"--option", .list = &options},
        {"--timeout", .real = &timeout, .min = 0.001, .max = 1e6},
    };
    size_t own_count = 0;
    while (own_flags[own_count].name)
        own_count++;
    Flag *flags = memory_zeroed(own_count + COUNT_OF(common) + 1, sizeof *flags);
    memcpy(flags, common, sizeof common);
    memcpy(flags + COUNT_OF(common), own_flags, own_count * sizeof *flags);
    const int others = program_parse_flags(program, flags, count, arguments);
    free(flags);
    keep_options(engine, program, &options);
    free(options.items);
    setup->patience = llround(timeout * 1000);
    return others;
}
