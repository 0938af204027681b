#include "os/file.h"
#include "usi/session.h"

#include <string.h>

typedef enum { CHECK, SPIN, COMBO, FILENAME, STRING } UsiOptionType;

typedef struct {
    const char *name;
    UsiOptionType type;
    // Of a bool or an int in UsiSettings, or of a Text in the session if there is no `use_file`.
    size_t offset;
    int min, max;
    const char *const *choices; // `max` is the last one's index
    bool (*use_file)(UsiSession *session, const char *path, Error *error);
    const char *alias;
    void (*on_set)(UsiSession *session);
    bool is_unlisted; // to keep a GUI's list short
} UsiOption;

// Clients start the engine in all sorts of folders, so its own is looked in first.
void options_locate(const char *path, Text *found) {
    text_clear(found);
    if (!*path || path_is_absolute(path) || !path_beside_program(path, found) ||
        path_kind(found->data) == PATH_MISSING) {
        text_clear(found);
        text_append(found, path);
    }
}

// Reading "-" or a pipe could swallow the commands that follow, or wait for ever.
static bool check_ordinary(const char *path, Error *error) {
    return (!path_is_standard_stream(path) && path_kind(path) != PATH_DEVICE) ||
           FAIL(error, "%s: not an ordinary file", path);
}

static bool locate(const char *path, Text *found, Error *error) {
    options_locate(path, found);
    return check_ordinary(found->data, error);
}

// The weights are loaded when they are first needed, since several options name them together.
static void change_weights(UsiSession *session) {
    session->weights_are_stale = true;
}

static bool use_learning(UsiSession *session, const char *path, Error *error) {
    usi_session_end_game(session, RESULT_UNKNOWN);
    return engine_open_learning(session->engine, path, error);
}

// A book that is missing may wait for a BookDir that is still to come.
static void open_book(UsiSession *session, bool may_wait) {
    const char *name = text_string(&session->book_file);
    // YaneuraOu's word for none, which many configurations hold.
    const bool is_none = strcmp(name, "no_book") == 0;
    Text found = {0};
    const bool is_missing =
        *name && !is_none && !yaneuraou_find_book(text_string(&session->book_dir), name, &found);
    session->book_is_stale = is_missing && may_wait && !path_is_absolute(name);
    const char *path = text_string(&found);
    Error error;
    if (session->book_is_stale) {
        text_destroy(&found);
        return;
    }
    if (check_ordinary(path, &error) &&
        engine_open_book(session->engine, is_none ? NULL : path, &error)) {
        const BookFaults *faults = &engine_book(session->engine)->faults;
        if (faults->count > 0)
            output_notice(
                &session->output, "BookFile: %s (%s passed over: %zu)", faults->first.message,
                faults->first_richer_line ? "lines" : "moves or positions", faults->count);
        session->settings.book_was_asked_for |= *name != '\0';
    } else {
        output_notice(&session->output, "BookFile: %s", error.message);
    }
    text_destroy(&found);
}

static void change_book(UsiSession *session) {
    open_book(session, true);
}

static void change_book_folder(UsiSession *session) {
    session->book_is_stale |=
        session->book_file.length > 0 && !path_is_absolute(session->book_file.data);
}

static bool use_log(UsiSession *session, const char *path, Error *error) {
    return output_set_log(&session->output, path, error);
}

static void ask_for_book(UsiSession *session) {
    session->settings.book_was_asked_for = true;
}

static void seed(UsiSession *session) {
    engine_seed(session->engine, (uint64_t)session->settings.seed);
}

#define SETTING(field) .offset = offsetof(UsiSettings, field)

static_assert(sizeof(ImpasseRule) == sizeof(int), "a choice is stored as an int");

static const UsiOption options[] = {
    {"USI_Hash", SPIN, SETTING(hash_megabytes), 1, 1 << 20, .alias = "Hash"},
    {"USI_Ponder", CHECK, SETTING(engine.may_ponder)},
    {"Stochastic_Ponder", CHECK, SETTING(ponders_on_all_replies)},
    {"Threads", SPIN, SETTING(threads), 1, MAX_THREADS},
    {"MultiPV", SPIN, SETTING(engine.multi_pv), 1, MAX_MOVES, .alias = "USI_MultiPV"},
    {"SkillLevel", SPIN, SETTING(engine.level), 0, FULL_STRENGTH, .alias = "USI_SkillLevel"},
    {"USI_OwnBook", CHECK, SETTING(own_book), .alias = "OwnBook", .on_set = ask_for_book},
    {"BookFile", FILENAME, .offset = offsetof(UsiSession, book_file), .on_set = change_book},
    {"BookMaxPly", SPIN, SETTING(engine.book_max_ply), 0, 100000, .alias = "BookMoves"},
    {"BookVariety", SPIN, SETTING(engine.book_variety), -1, 99999, .alias = "BookEvalDiff"},
    {"LearnFile", FILENAME, .use_file = use_learning},
    {"Seed", SPIN, SETTING(seed), 0, INT32_MAX, .on_set = seed},
    {"USI_AnalyseMode", CHECK, SETTING(engine.analyse)},
    {"EvalFile", FILENAME, .offset = offsetof(UsiSession, eval_file), .on_set = change_weights},
    {"EvalDir", STRING, .offset = offsetof(UsiSession, eval_dir), .on_set = change_weights},
    {"FV_SCALE", SPIN, SETTING(fv_scale), 0, MAX_FV_SCALE, .on_set = change_weights},
    {"EvalArch", STRING, .offset = offsetof(UsiSession, eval_arch), .on_set = change_weights},
    {"NetworkDelay", SPIN, SETTING(engine.network_delay), 0, 60000},
    {"SlowMover", SPIN, SETTING(engine.pace.percent), 1, 1000},
    {"MinimumThinkingTime", SPIN, SETTING(engine.pace.minimum), 0, 100000},
    // GUIs keep a spin in 32 bits. Larger limits go through "go nodes".
    {"NodesLimit", SPIN, SETTING(nodes_limit), 0, INT32_MAX},
    {"DepthLimit", SPIN, SETTING(depth_limit), 0, MAX_DEPTH},
    {"MaxMovesToDraw", SPIN, SETTING(engine.rules.move_limit), 0, 100000},
    {"EnteringKingRule", COMBO, SETTING(engine.rules.impasse), .max = IMPASSE_RULE_COUNT - 1,
     .choices = impasse_rule_names},
    {"DrawValueBlack", SPIN, SETTING(engine.draw_scores[BLACK]), -EVAL_LIMIT, EVAL_LIMIT},
    {"DrawValueWhite", SPIN, SETTING(engine.draw_scores[WHITE]), -EVAL_LIMIT, EVAL_LIMIT},
    {"ResignValue", SPIN, SETTING(resign_value), 0, 99999},
    {"PvInterval", SPIN, SETTING(pv_interval), 0, 100000000},
    {"MateShortest", CHECK, SETTING(mate_shortest)},
    {"LogFile", FILENAME, .use_file = use_log, .alias = "DebugLogFile"},
    {"BookDir", STRING, .offset = offsetof(UsiSession, book_dir), .on_set = change_book_folder,
     .is_unlisted = true},
    {"BookEvalBlackLimit", SPIN, SETTING(engine.book_lowest_scores[BLACK]), -99999, 99999,
     .is_unlisted = true},
    {"BookEvalWhiteLimit", SPIN, SETTING(engine.book_lowest_scores[WHITE]), -99999, 99999,
     .is_unlisted = true},
    {"NetworkDelay2", SPIN, SETTING(engine.pace.reserve), 0, 60000, .is_unlisted = true},
    {"ConsiderationMode", CHECK, SETTING(reports_every_line), .is_unlisted = true},
};

static_assert(COUNT_OF(options) <= 64, "fixed_options has a bit for each");

UsiSettings options_defaults(void) {
    return (UsiSettings){.engine = engine_default_options(),
                         .hash_megabytes = 128,
                         .threads = 1,
                         .resign_value = 99999,
                         .mate_shortest = true,
                         .own_book = true};
}

static void *setting_of(UsiSettings *settings, const UsiOption *option) {
    return (char *)settings + option->offset;
}

static void describe(const UsiOption *option, Text *line) {
    UsiSettings defaults = options_defaults();
    const void *value = option->type >= FILENAME ? NULL : setting_of(&defaults, option);
    switch (option->type) {
    case CHECK:
        text_format(line, "check default %s", *(const bool *)value ? "true" : "false");
        break;
    case SPIN:
        text_format(line, "spin default %d min %d max %d", *(const int *)value, option->min,
                    option->max);
        break;
    case COMBO:
        text_format(line, "combo default %s", option->choices[*(const int *)value]);
        for (int i = 0; i <= option->max; i++)
            text_format(line, " var %s", option->choices[i]);
        break;
    case FILENAME:
    case STRING:
        text_format(line, "%s default <empty>", option->type == STRING ? "string" : "filename");
        break;
    }
}

void options_declare(UsiOutput *output) {
    Text line = {0};
    for (const UsiOption *option = options; option < options + COUNT_OF(options); option++) {
        if (option->is_unlisted)
            continue;
        text_clear(&line);
        describe(option, &line);
        output_line(output, "option name %s type %s", option->name, text_string(&line));
    }
    text_destroy(&line);
}

static bool set_number(int *setting, StringView text, int min, int max, Error *error) {
    int64_t value;
    if (!view_to_int64(text, &value) || value < min || value > max)
        return FAIL(error, "'%.*s' is not a whole number from %d to %d", VIEW_ARGS(text), min, max);
    *setting = (int)value;
    return true;
}

static bool set_check(bool *setting, StringView text, Error *error) {
    if (!view_is_any_case(text, "true") && !view_is_any_case(text, "false"))
        return FAIL(error, "'%.*s' is neither true nor false", VIEW_ARGS(text));
    *setting = view_is_any_case(text, "true");
    return true;
}

static bool set_choice(int *setting, const UsiOption *option, StringView text, Error *error) {
    for (int i = 0; i <= option->max; i++) {
        if (view_is_any_case(text, option->choices[i])) {
            *setting = i;
            return true;
        }
    }
    return FAIL(error, "'%.*s' is not one of its choices", VIEW_ARGS(text));
}

static bool set_file(UsiSession *session, const UsiOption *option, StringView text, Error *error) {
    // Windows puts quotes round a copied path.
    if (text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"')
        text = (StringView){text.start + 1, text.length - 2};
    Text sent = {0};
    if (!view_is(text, "<empty>"))
        text_append_bytes(&sent, text.start, text.length);
    Text path = {0};
    path_decode(text_string(&sent), &path);
    text_destroy(&sent);
    if (!option->use_file) {
        Text *kept = (Text *)((char *)session + option->offset);
        text_destroy(kept);
        *kept = path;
        return true;
    }
    // The log is the only file that may be a device, and that is never sought beside the program.
    Text found = {0};
    const bool ok = option->use_file == use_log
                        ? use_log(session, text_string(&path), error)
                        : locate(text_string(&path), &found, error) &&
                              option->use_file(session, text_string(&found), error);
    text_destroy(&found);
    text_destroy(&path);
    return ok;
}

static bool set_option(UsiSession *session, const UsiOption *option, StringView text,
                       Error *error) {
    void *setting = option->type >= FILENAME ? NULL : setting_of(&session->settings, option);
    const bool ok = option->type >= FILENAME ? set_file(session, option, text, error)
                    : option->type == CHECK  ? set_check(setting, text, error)
                    : option->type == COMBO
                        ? set_choice(setting, option, text, error)
                        : set_number(setting, text, option->min, option->max, error);
    if (ok && option->on_set)
        option->on_set(session);
    return ok;
}

// "Tune.NAME" sets a number of the search. These are for tuning runs, and are not declared.
static bool set_tunable(UsiSession *session, StringView name, StringView text, Error *error) {
    const StringView prefix = view_of("Tune.");
    const Tunable *tunable =
        name.length > prefix.length && memcmp(name.start, prefix.start, prefix.length) == 0
            ? tunable_named((StringView){name.start + prefix.length, name.length - prefix.length})
            : NULL;
    if (!tunable)
        return FAIL(error, "no such option");
    return set_number(tuning_field(&session->settings.engine.tuning, tunable), text, tunable->min,
                      tunable->max, error);
}

static const UsiOption *find_option(StringView name) {
    for (const UsiOption *option = options; option < options + COUNT_OF(options); option++)
        if (view_is_any_case(name, option->name) ||
            (option->alias && view_is_any_case(name, option->alias)))
            return option;
    return NULL;
}

static bool set_by_name(UsiSession *session, StringView name, StringView value, Error *error) {
    const UsiOption *option = find_option(name);
    if (option && session->fixed_options >> (option - options) & 1)
        return FAIL(error, "engine_options.txt has the last word");
    const char *reason = yaneuraou_reason_to_lack(name);
    if (reason)
        return FAIL(error, "not needed, as %s", reason);
    return option ? set_option(session, option, value, error)
                  : set_tunable(session, name, value, error);
}

bool options_fix(UsiSession *session, StringView name, StringView value, Error *error) {
    const UsiOption *option = find_option(name);
    const uint64_t bit = option ? UINT64_C(1) << (option - options) : 0;
    const uint64_t before = session->fixed_options;
    session->fixed_options &= ~bit;
    const bool ok = set_by_name(session, name, value, error);
    session->fixed_options = ok ? before | bit : before;
    return ok;
}

void options_settle(UsiSession *session) {
    if (!session->has_read_options)
        yaneuraou_read_options(session);
    session->has_read_options = true;
    if (session->book_is_stale)
        open_book(session, false);
}

void options_set(UsiSession *session, const char *arguments) {
    const StringView first = word_next(&arguments);
    const StringView name = word_next(&arguments);
    if (!view_is_any_case(first, "name") || name.length == 0) {
        output_notice(&session->output, "setoption: expected 'name NAME value VALUE', not '%.*s'",
                      VIEW_ARGS(first));
        return;
    }
    if (view_is_any_case(word_peek(arguments), "value"))
        word_next(&arguments);
    const StringView value = word_rest(arguments);

    Error error;
    if (!set_by_name(session, name, value, &error))
        output_notice(&session->output, "%.*s: %s", VIEW_ARGS(name), error.message);
}

// The loader has read those that concern the weights.
static bool set_from_folder(void *context, StringView name, StringView value, Error *error) {
    UsiSession *session = context;
    const UsiOption *option = find_option(name);
    if ((!option || option->on_set != change_weights) && !set_by_name(session, name, value, error))
        output_notice(&session->output, "eval_options.txt: %.*s: %s", VIEW_ARGS(name),
                      error->message);
    return true;
}

// A file's name counts from the folder if both are given.
static bool find_weights(const UsiSession *session, Text *found, Error *error) {
    const char *file = text_string(&session->eval_file);
    const char *folder = path_is_absolute(file) ? "" : text_string(&session->eval_dir);
    Text path = {0};
    path_join(&path, folder, file);
    const bool ok = locate(*file ? path.data : folder, found, error);
    text_destroy(&path);
    return ok;
}

bool options_load_weights(UsiSession *session, Error *error) {
    if (!session->weights_are_stale)
        return true;
    const WeightsOptions wanted = {session->settings.fv_scale, text_string(&session->eval_arch)};
    Text path = {0};
    session->weights_are_stale =
        !find_weights(session, &path, error) ||
        !engine_load_weights(session->engine, text_string(&path), wanted, error);
    const Weights *weights = engine_weights(session->engine);
    if (!session->weights_are_stale && !weights_are_tokins(weights)) {
        output_notice(&session->output, "network: %s, FV_SCALE %d, from %s",
                      shape_name(weights->shape).text, weights->fv_scale, path.data);
        eval_options_read(path.data, set_from_folder, session, error);
    } else if (!session->weights_are_stale && path.length > 0) {
        output_notice(&session->output, "network: %s, from %s", shape_name(weights->shape).text,
                      path.data);
    }
    text_destroy(&path);
    return !session->weights_are_stale ||
           FAIL_AT(error, "%s", session->eval_file.length > 0 ? "EvalFile" : "EvalDir");
}

bool options_have_weights(UsiSession *session) {
    options_settle(session);
    Error error;
    if (options_load_weights(session, &error))
        return true;
    output_notice(&session->output, "%s", error.message);
    return false;
}
