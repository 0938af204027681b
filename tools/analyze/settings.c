#include "analyze/settings.h"

#include "os/file.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_MILLISECONDS = 1000, MAX_JOBS = 1024 };

static bool parse_marks(const char *list, Standard *standard) {
    double *const thresholds[] = {&standard->inaccuracy, &standard->mistake, &standard->blunder};
    for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
        const Word word = {list, strcspn(list, ",")};
        const bool is_last = i + 1 == COUNT_OF(thresholds);
        if (!word_to_double(word, thresholds[i]) || is_last != (list[word.length] == '\0'))
            return false;
        list += word.length + !is_last;
    }
    return standard->inaccuracy > 0 && standard->inaccuracy <= standard->mistake &&
           standard->mistake <= standard->blunder && standard->blunder <= 100;
}

static void check_outputs(const Settings *settings, const Program *program) {
    const char *kif = settings->kif_path;
    const char *html = settings->html_path;
    if (settings->is_suite && (kif || html || settings->game_number))
        program_refuse(program, "--kif, --html and --game are for games, not for --suite");
    if (settings->json + path_is_standard_stream(kif) + path_is_standard_stream(html) > 1)
        program_refuse(program, "only one of --json, '--kif -' and '--html -' can be printed");
    if (kif && html && paths_are_same(kif, html))
        program_refuse(program, "--kif and --html name the same file");
    program_protect_input(program, settings->input, html);
    if (kif && settings->game_number && !path_is_standard_stream(kif) &&
        paths_are_same(kif, settings->input))
        program_refuse(program, "--kif would replace all the file's games with one");
}

void settings_parse(Settings *settings, const Program *program, int count, char **arguments) {
    *settings = (Settings){.multipv = 1, .standard.scale = 600};
    const char *marks = "5,10,20";
    const char *notation = "western";
    double seconds = 0;
    const Flag flags[] = {
        {"--suite", .string = &settings->input},
        {"--json", .present = &settings->json},
        {"--kif", .string = &settings->kif_path},
        {"--html", .string = &settings->html_path},
        {"--game", .integer = &settings->game_number, .min = 1, .max = 1e9},
        {"--jobs", .integer = &settings->jobs, .min = 1, .max = MAX_JOBS},
        {"--multipv", .integer = &settings->multipv, .min = 1, .max = MAX_MOVES},
        {"--nodes", .integer = &settings->limits.nodes, .min = 1, .max = 1e15},
        {"--depth", .integer = &settings->limits.depth, .min = 1, .max = 1000},
        {"--time", .real = &seconds, .min = 0.001, .max = 1e6},
        {"--scale", .real = &settings->standard.scale, .min = 1, .max = 1e4},
        {"--marks", .string = &marks},
        {"--notation", .string = &notation},
        {0},
    };
    const int files = engine_flags_parse(&settings->engine, program, flags, count, arguments);

    settings->is_suite = settings->input != NULL;
    if (files + settings->is_suite != 1)
        program_refuse(program, "give one game record, or --suite and a file of positions");
    if (!settings->is_suite)
        settings->input = arguments[0];
    if (!parse_marks(marks, &settings->standard))
        program_refuse(program, "--marks takes three rising percentages like 5,10,20, not '%s'",
                       marks);
    if (!notation_parse_name(notation, &settings->notation.kind))
        program_refuse(program, "--notation takes western, japanese, kif, usi or csa, not '%s'",
                       notation);
    check_outputs(settings, program);

    Limits *limits = &settings->limits;
    limits->milliseconds = llround(seconds * 1000);
    if (!limits->nodes && !limits->depth && !limits->milliseconds)
        limits->milliseconds = DEFAULT_MILLISECONDS;
}

const char *settings_option(const Settings *settings, const char *name) {
    for (size_t i = settings->engine.setup.option_count; i-- > 0;) {
        const char *option = settings->engine.setup.options[i];
        const size_t length = strcspn(option, "=");
        if (word_is_any_case((Word){option, length}, name))
            return option + length + (option[length] == '=');
    }
    return NULL;
}

void limits_format(Limits limits, Text *text) {
    if (limits.nodes)
        text_format(text, "%" PRId64 " nodes", limits.nodes);
    if (limits.depth)
        text_format(text, "%sdepth %" PRId64, limits.nodes ? " or " : "", limits.depth);
    if (limits.milliseconds)
        text_format(text, "%s%g s", limits.nodes || limits.depth ? " or " : "",
                    (double)limits.milliseconds / 1000);
}
