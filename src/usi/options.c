#include "usi/options.h"

#include "os/file.h"
#include "search/level.h"
#include "usi/files.h"

#include <inttypes.h>
#include <string.h>

typedef enum { CHECK, SPIN, COMBO, FILENAME } OptionType;

typedef struct {
    const char *name;
    OptionType type;
    size_t offset; // in Settings
    int64_t value, min, max;
    const char *const *choices; // `max` is the last one's index
    bool (*use_file)(Engine *engine, const char *path, Error *error);
    const char *alias;
    void (*on_change)(Engine *engine);
    void (*on_set)(Engine *engine); // even to the value that it had
} Option;

static void forget_scores(Engine *engine) {
    searcher_forget(&engine->searcher);
}

static void ask_for_book(Engine *engine) {
    engine->settings.book_was_asked_for = true;
}

#define SETTING(field) .offset = offsetof(Settings, field)

static const Option options[] = {
    {"USI_Hash", SPIN, SETTING(hash_megabytes), 128, 1, 1 << 20, .alias = "Hash"},
    {"USI_Ponder", CHECK, SETTING(ponder), false},
    {"Threads", SPIN, SETTING(threads), 1, 1, MAX_THREADS},
    {"MultiPV", SPIN, SETTING(multi_pv), 1, 1, MAX_MOVES, .alias = "USI_MultiPV"},
    {"SkillLevel", SPIN, SETTING(skill_level), FULL_STRENGTH, 0, FULL_STRENGTH,
     .alias = "USI_SkillLevel"},
    {"USI_OwnBook", CHECK, SETTING(own_book), true, .alias = "OwnBook", .on_set = ask_for_book},
    {"BookFile", FILENAME, .use_file = files_use_book},
    {"BookMaxPly", SPIN, SETTING(book_max_ply), 256, 0, 100000},
    {"BookVariety", SPIN, SETTING(book_variety), BOOK_USUAL_VARIETY, -1, 10000},
    {"LearnFile", FILENAME, .use_file = files_use_lessons},
    {"Seed", SPIN, SETTING(seed), 0, 0, INT32_MAX, .on_set = engine_seed},
    {"USI_AnalyseMode", CHECK, SETTING(analyse_mode), false},
    {"EvalFile", FILENAME, .use_file = files_use_weights},
    {"NetworkDelay", SPIN, SETTING(network_delay), DEFAULT_NETWORK_DELAY, 0, 60000},
    // GUIs keep a spin in 32 bits. Larger limits go through "go nodes".
    {"NodesLimit", SPIN, SETTING(nodes_limit), 0, 0, INT32_MAX},
    {"DepthLimit", SPIN, SETTING(depth_limit), 0, 0, MAX_DEPTH},
    {"MaxMovesToDraw", SPIN, SETTING(max_moves_to_draw), 0, 0, 100000, .on_change = forget_scores},
    {"EnteringKingRule", COMBO, SETTING(entering_king_rule), IMPASSE_27_POINTS,
     .max = IMPASSE_RULE_COUNT - 1, .choices = impasse_rule_names, .on_change = forget_scores},
    {"DrawValueBlack", SPIN, SETTING(draw_values[BLACK]), 0, -EVAL_LIMIT, EVAL_LIMIT,
     .on_change = forget_scores},
    {"DrawValueWhite", SPIN, SETTING(draw_values[WHITE]), 0, -EVAL_LIMIT, EVAL_LIMIT,
     .on_change = forget_scores},
    {"ResignValue", SPIN, SETTING(resign_value), 99999, 0, 99999},
    {"PvInterval", SPIN, SETTING(pv_interval), 0, 0, 100000000},
    {"MateShortest", CHECK, SETTING(mate_shortest), true},
    {"LogFile", FILENAME, .use_file = files_use_log},
};

static int64_t *setting_of(Settings *settings, const Option *option) {
    return (int64_t *)((char *)settings + option->offset);
}

Settings options_defaults(void) {
    Settings settings = {0};
    for (const Option *option = options; option < options + COUNT_OF(options); option++)
        if (option->type != FILENAME)
            *setting_of(&settings, option) = option->value;
    return settings;
}

static void describe(const Option *option, Text *line) {
    switch (option->type) {
    case CHECK:
        text_format(line, "check default %s", option->value ? "true" : "false");
        break;
    case SPIN:
        text_format(line, "spin default %" PRId64 " min %" PRId64 " max %" PRId64, option->value,
                    option->min, option->max);
        break;
    case COMBO:
        text_format(line, "combo default %s", option->choices[option->value]);
        for (int64_t i = 0; i <= option->max; i++)
            text_format(line, " var %s", option->choices[i]);
        break;
    case FILENAME:
        text_append(line, "filename default <empty>");
        break;
    }
}

void options_declare(Output *output) {
    Text line = {0};
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        text_clear(&line);
        describe(option, &line);
        output_line(output, "option name %s type %s", option->name, text_string(&line));
    }
    text_destroy(&line);
}

static bool parse_number(Word text, int64_t min, int64_t max, int64_t *value, Error *error) {
    if (word_to_int64(text, value) && *value >= min && *value <= max)
        return true;
    return FAIL(error, "'%.*s' is not a whole number from %" PRId64 " to %" PRId64, WORD_ARGS(text),
                min, max);
}

static bool parse_value(const Option *option, Word text, int64_t *value, Error *error) {
    if (option->type == SPIN)
        return parse_number(text, option->min, option->max, value, error);
    if (option->type == CHECK) {
        *value = word_is_any_case(text, "true");
        return *value || word_is_any_case(text, "false") ||
               FAIL(error, "'%.*s' is neither true nor false", WORD_ARGS(text));
    }
    for (*value = 0; *value <= option->max; ++*value)
        if (word_is_any_case(text, option->choices[*value]))
            return true;
    return FAIL(error, "'%.*s' is not one of its choices", WORD_ARGS(text));
}

static bool set_file(Engine *engine, const Option *option, Word text, Error *error) {
    // Windows puts quotes round a copied path.
    if (text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"')
        text = (Word){text.start + 1, text.length - 2};
    Text sent = {0};
    if (!word_is(text, "<empty>"))
        text_append_bytes(&sent, text.start, text.length);
    Text path = {0};
    path_decode(text_string(&sent), &path);
    text_destroy(&sent);
    const bool ok = option->use_file(engine, text_string(&path), error);
    text_destroy(&path);
    return ok;
}

static bool set_option(Engine *engine, const Option *option, Word text, Error *error) {
    if (option->type == FILENAME)
        return set_file(engine, option, text, error);
    int64_t value;
    if (!parse_value(option, text, &value, error))
        return false;
    int64_t *setting = setting_of(&engine->settings, option);
    const bool has_changed = *setting != value;
    *setting = value;
    if (option->on_change && has_changed)
        option->on_change(engine);
    if (option->on_set)
        option->on_set(engine);
    return true;
}

// "Tune.NAME" sets a number of the search. These are for tuning runs, and are not declared.
static bool set_tunable(Engine *engine, Word name, Word text, Error *error) {
    const Word prefix = word_of("Tune.");
    const Tunable *tunable =
        name.length > prefix.length && memcmp(name.start, prefix.start, prefix.length) == 0
            ? tunable_named((Word){name.start + prefix.length, name.length - prefix.length})
            : NULL;
    if (!tunable)
        return FAIL(error, "no such option");
    int64_t value;
    if (!parse_number(text, tunable->min, tunable->max, &value, error))
        return false;
    *tuning_field(&engine->searcher.tuning, tunable) = (int)value;
    return true;
}

static const Option *find_option(Word name) {
    for (const Option *option = options; option < options + COUNT_OF(options); option++)
        if (word_is_any_case(name, option->name) ||
            (option->alias && word_is_any_case(name, option->alias)))
            return option;
    return NULL;
}

void options_set(Engine *engine, const char *arguments) {
    const Word first = word_next(&arguments);
    const Word name = word_next(&arguments);
    if (!word_is_any_case(first, "name") || name.length == 0) {
        output_notice(&engine->output, "setoption: expected 'name NAME value VALUE', not '%.*s'",
                      WORD_ARGS(first));
        return;
    }
    if (word_is_any_case(word_peek(arguments), "value"))
        word_next(&arguments);
    const Word value = word_rest(arguments);

    Error error;
    const Option *option = find_option(name);
    if (option ? !set_option(engine, option, value, &error)
               : !set_tunable(engine, name, value, &error))
        output_notice(&engine->output, "%.*s: %s", WORD_ARGS(name), error.message);
}
