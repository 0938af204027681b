// Sets an engine's options: those that the user typed, and those that tell it the conditions.
#include "client/user.h"
#include "client/usi_engine.h"
#include "os/file.h"
#include "os/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// In milliseconds. Tokin keeps back as much by itself.
enum { LEAST_MARGIN = 10, USUAL_MARGIN = 120 };

static UsiEngineOption *option_named(const UsiEngine *engine, const char *name) {
    for (size_t i = 0; i < engine->option_count; i++)
        if (view_is_any_case(view_of(name), engine->options[i].name))
            return &engine->options[i];
    return NULL;
}

const UsiEngineOption *usi_engine_find_option(const UsiEngine *engine, const char *name) {
    return option_named(engine, name);
}

static bool is_named_like_path(const char *name) {
    char lower[128] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    return strstr(lower, "file") || strstr(lower, "dir") || strstr(lower, "path") ||
           strstr(lower, "log");
}

// Whether the value is a path from our working folder, which is not the engine's. Most engines
// declare their paths as plain strings, so those are told by two signs out of three.
static bool is_our_path(const UsiEngine *engine, const char *name, const char *value) {
    const UsiEngineOption *option = option_named(engine, name);
    const StringView word = view_of(value);
    if (engine->folder.length == 0 || (option && option->type != ENGINE_OPTION_STRING) ||
        word.length == 0 || path_is_absolute(value) || view_is(word, "-") ||
        view_is(word, "no_book") || view_is(word, "<empty>"))
        return false;
    Text theirs = {0};
    path_join(&theirs, engine->folder.data, value);
    const bool exists_there = path_kind(theirs.data) != PATH_MISSING;
    const bool exists_here = path_kind(value) != PATH_MISSING;
    text_destroy(&theirs);
    // A file that is yet to be made belongs in a folder that the user gave for the purpose.
    const bool has_home =
        engine->folder_was_given ||
        (view_is_any_case(view_of(name), "BookFile") && option_named(engine, "BookDir"));
    if (exists_there || (!exists_here && has_home))
        return false;
    return (option && option->is_filename) ||
           exists_here + is_named_like_path(name) + (strpbrk(value, "./\\") != NULL) >= 2;
}

void usi_engine_set_option(UsiEngine *engine, const char *name, const char *value) {
    UsiEngineOption *option = option_named(engine, name);
    Text line = {0};
    text_format(&line, "setoption name %s", option ? option->name : name);
    if (value && !(option && option->type == ENGINE_OPTION_BUTTON)) {
        Text sent = {0};
        text_append(&sent, value);
        if (is_our_path(engine, name, value))
            path_make_absolute(&sent);
        text_append(&line, " value ");
        path_encode(text_string(&sent), &line);
        if (option) {
            free(option->value);
            option->value = memory_copy_string(text_string(&sent));
        }
        text_destroy(&sent);
    }
    channel_send(&engine->channel, line.data);
    text_destroy(&line);
}

bool usi_engine_choose_option(UsiEngine *engine, const char *setting, Error *error) {
    char *name = memory_copy_string(setting);
    char *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    UsiEngineOption *option = option_named(engine, name);
    if (option)
        option->is_chosen = true;
    const bool ok = !option || usi_engine_option_check(option, value ? value : "", error) ||
                    FAIL_AT(error, "%s", text_string(&engine->name));
    if (ok)
        usi_engine_set_option(engine, name, value);
    free(name);
    return ok;
}

bool usi_engine_would_accept(const UsiEngine *engine, const char *name, const char *value) {
    const UsiEngineOption *option = option_named(engine, name);
    Error unsuitable;
    return option && !option->is_chosen && strcmp(usi_engine_option_value(option), value) != 0 &&
           usi_engine_option_check(option, value, &unsuitable);
}

void usi_engine_offer_option(UsiEngine *engine, const char *name, const char *value) {
    if (usi_engine_would_accept(engine, name, value))
        usi_engine_set_option(engine, name, value);
}

static void offer_number(UsiEngine *engine, const char *name, int64_t number) {
    char value[24];
    snprintf(value, sizeof value, "%" PRId64, number);
    usi_engine_offer_option(engine, name, value);
}

static void offer_at_most(UsiEngine *engine, const char *name, int64_t most) {
    const UsiEngineOption *option = option_named(engine, name);
    int64_t usual;
    if (option && view_to_int64(view_of(option->default_value), &usual))
        offer_number(engine, name, max_int64(min_int64(usual, most), option->min));
}

void usi_engine_offer_margins(UsiEngine *engine, int64_t allowance) {
    const int64_t margin = max_int64(min_int64(allowance / 10, USUAL_MARGIN), LEAST_MARGIN);
    // YaneuraOu's, then Apery's and dlshogi's, then Gikou's.
    static const char *const margins[] = {"NetworkDelay2", "Byoyomi_Margin", "Time_Margin",
                                          "ByoyomiMargin", "FischerMargin"};
    for (size_t i = 0; i < COUNT_OF(margins); i++)
        offer_at_most(engine, margins[i], margin);
    offer_at_most(engine, "SuddenDeathMargin", 1); // in seconds
    offer_at_most(engine, "MinimumThinkingTime", 1);
    offer_at_most(engine, "MinThinkingTime", 1);
    usi_engine_offer_option(engine, "RoundUpToFullSecond", "false");
    // Without the second delay, as in Tokin, the first is the only margin.
    if (option_named(engine, "NetworkDelay2"))
        offer_at_most(engine, "NetworkDelay", 0);
}

void usi_engine_offer_conditions(UsiEngine *engine, Rules rules, bool ponders) {
    usi_engine_offer_option(engine, "EnteringKingRule", impasse_rule_names[rules.impasse]);
    offer_number(engine, "MaxMovesToDraw", rules.move_limit);
    offer_number(engine, "Draw_Ply", rules.move_limit);
    if (ponders && !option_named(engine, "USI_Ponder"))
        usi_engine_set_option(engine, "USI_Ponder", "true");
    usi_engine_offer_option(engine, "USI_Ponder", ponders ? "true" : "false");
}
