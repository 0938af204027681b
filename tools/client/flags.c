#include "client/flags.h"

#include "os/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A Flag holds one value, so each --option is taken out beforehand. Returns the new count.
static int take_options(EngineFlags *engine, const Program *program, int count, char **arguments) {
    int kept = 1;
    int at = 1;
    for (; at < count && strcmp(arguments[at], "--") != 0; at++) {
        const char *rest = arguments[at] + strcspn(arguments[at], "=");
        if (!word_is((Word){arguments[at], (size_t)(rest - arguments[at])}, "--option")) {
            arguments[kept++] = arguments[at];
            continue;
        }
        const char *setting = *rest ? rest + 1 : at + 1 < count ? arguments[++at] : "";
        if (strcspn(setting, "=") == 0)
            program_refuse(program, "--option takes NAME=VALUE, as in --option Threads=2");
        if (engine->setup.option_count == MAX_OPTION_FLAGS)
            program_refuse(program, "at most %d options can be set", MAX_OPTION_FLAGS);
        engine->options[engine->setup.option_count++] = setting;
    }
    while (at < count)
        arguments[kept++] = arguments[at++];
    return kept;
}

int engine_flags_parse(EngineFlags *engine, const Program *program, const Flag *own_flags,
                       int count, char **arguments) {
    EngineSetup *setup = &engine->setup;
    *setup = (EngineSetup){.options = engine->options};
    double timeout = 0;
    const Flag common[] = {
        {"--engine", .string = &setup->command},
        {"--engine-args", .string = &setup->arguments},
        {"--engine-dir", .string = &setup->folder},
        {"--timeout", .real = &timeout, .min = 0.001, .max = 1e6},
    };
    size_t own_count = 0;
    while (own_flags[own_count].name)
        own_count++;
    Flag *flags = memory_zeroed(own_count + COUNT_OF(common) + 1, sizeof *flags);
    memcpy(flags, common, sizeof common);
    memcpy(flags + COUNT_OF(common), own_flags, own_count * sizeof *flags);
    const int others = program_parse_flags(
        program, flags, take_options(engine, program, count, arguments), arguments);
    free(flags);
    setup->patience = llround(timeout * 1000);
    return others;
}
