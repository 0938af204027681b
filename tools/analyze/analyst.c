#include "analyze/analyst.h"

#include <inttypes.h>

enum { LONGEST_WAIT = 100 }; // milliseconds between looks at the cancel flag

// Set where the engine has them and the user has not: no book, whose moves have no true score, and
// one thread, since each core has an engine of its own.
static const struct {
    const char *name, *value;
} preferences[] = {
    {"Threads", "1"},         {"NumberOfThreads", "1"}, {"USI_Ponder", "false"},
    {"USI_OwnBook", "false"}, {"OwnBook", "false"},     {"BookFile", "no_book"},
    {"BookDepth", "0"},       {"PvInterval", "0"},      {"USI_AnalyseMode", "true"},
};

static void prefer(Analyst *analyst, const char *name, const char *value) {
    const UsiEngineOption *option = usi_engine_find_option(&analyst->engine, name);
    // Where the option is any text, our value could be taken for the name of a file.
    if (option && option->type != ENGINE_OPTION_STRING)
        usi_engine_offer_option(&analyst->engine, name, value);
}

const UsiEngineOption *analyst_multipv_option(const Analyst *analyst) {
    const UsiEngineOption *option = usi_engine_find_option(&analyst->engine, "USI_MultiPV");
    return option ? option : usi_engine_find_option(&analyst->engine, "MultiPV");
}

bool analyst_start(Analyst *analyst, Error *error) {
    analyst_destroy(analyst);
    if (!usi_engine_start(&analyst->engine, &analyst->settings->engine.setup, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(preferences); i++)
        prefer(analyst, preferences[i].name, preferences[i].value);
    const UsiEngineOption *multipv = analyst_multipv_option(analyst);
    if (multipv) {
        char count[24];
        snprintf(count, sizeof count, "%" PRId64,
                 min_int64(analyst->settings->multipv, multipv->max));
        prefer(analyst, multipv->name, count);
    }
    analyst->is_running = usi_engine_new_game(&analyst->engine, error);
    return analyst->is_running;
}

void analyst_destroy(Analyst *analyst) {
    usi_engine_destroy(&analyst->engine);
    analyst->is_running = false;
}

// Many engines pass over "go depth" and "go nodes". One that heeds them never gets this far.
static bool has_overrun(const Thinking *thinking, Limits limits) {
    return (limits.depth && thinking->depth > limits.depth) ||
           (limits.nodes && thinking->nodes > limits.nodes + limits.nodes / 4);
}

// Time is kept here, as GUIs do it, because "go infinite" and "stop" work with every engine.
static bool search(UsiEngine *engine, const Game *game, Limits limits, const atomic_bool *cancelled,
                   Error *error) {
    const Go go = {.nodes = limits.nodes,
                   .depth = (int)limits.depth,
                   .infinite = !limits.nodes && !limits.depth,
                   .deadline = limits.milliseconds};
    usi_engine_go(engine, game, &go);
    for (;;) {
        const UsiEngineEvent event = usi_engine_poll(engine, LONGEST_WAIT, error);
        if (event == ENGINE_REPLIED || event == ENGINE_FAILED)
            return event == ENGINE_REPLIED;
        if (*cancelled || has_overrun(&engine->thinking, limits))
            usi_engine_stop(engine);
    }
}

static bool attempt(Analyst *analyst, const Game *game, const atomic_bool *cancelled,
                    Error *error) {
    const Settings *settings = analyst->settings;
    UsiEngine *engine = &analyst->engine;
    // With nothing remembered, a result does not depend on which engine got which position. A
    // game by the clock cannot be repeated anyway, and gains from the memory.
    const bool forgets = settings->is_suite || !settings->limits.milliseconds;
    const bool is_ready = analyst->is_running ? !forgets || usi_engine_new_game(engine, error)
                                              : analyst_start(analyst, error);
    analyst->is_running = is_ready && search(engine, game, settings->limits, cancelled, error) &&
                          usi_engine_check_reply(engine, error);
    return analyst->is_running;
}

bool analyst_ask(Analyst *analyst, const Game *game, const atomic_bool *cancelled, Opinion *opinion,
                 Error *error) {
    bool ok = attempt(analyst, game, cancelled, error);
    if (!ok && !*cancelled)
        ok = attempt(analyst, game, cancelled, error);
    if (ok)
        *opinion = opinion_of_engine(&analyst->engine, (int)analyst->settings->multipv);
    return ok;
}
