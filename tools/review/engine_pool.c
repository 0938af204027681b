#include "review/engine_pool.h"

#include "cli/printable.h"
#include "messages/language.h"
#include "os/memory.h"
#include "os/thread.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

static const UsiEngineOption *multipv_option(const UsiEngine *engine) {
    const UsiEngineOption *option = usi_engine_find_option(engine, "USI_MultiPV");
    return option ? option : usi_engine_find_option(engine, "MultiPV");
}

static void prefer(UsiEngine *engine, const char *name, const char *value) {
    const UsiEngineOption *option = usi_engine_find_option(engine, name);
    // Where the option is any text, our value could be taken for the name of a file.
    if (option && option->type != ENGINE_OPTION_STRING)
        usi_engine_offer_option(engine, name, value);
}

static bool start_engine(UsiEngine *engine, const PoolOptions *options, Error *error) {
    usi_engine_destroy(engine);
    if (!usi_engine_start(engine, options->setup, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(preferences); i++)
        prefer(engine, preferences[i].name, preferences[i].value);
    const UsiEngineOption *multipv = multipv_option(engine);
    if (multipv) {
        char count[24];
        snprintf(count, sizeof count, "%" PRId64, min_int64(options->multipv, multipv->max));
        prefer(engine, multipv->name, count);
    }
    return usi_engine_new_game(engine, error);
}

void engine_pool_warn(const EnginePool *pool, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format(&message, "%s ", text_string(&pool->engine_name));
    text_vformat(&message, tr(format), arguments);
    va_end(arguments);
    pool->options.warn(pool->options.context, message.data);
    text_destroy(&message);
}

static void warn_of_missing_options(const EnginePool *pool) {
    const UsiEngineSetup *setup = pool->options.setup;
    if (pool->options.multipv > 1 && !multipv_option(pool->engines))
        engine_pool_warn(pool, "has no MultiPV option, so it may give only one line");
    for (size_t i = 0; i < setup->option_count; i++) {
        char *name = memory_copy_string(setup->options[i]);
        name[strcspn(name, "=")] = '\0';
        // Engines must take USI's own options without declaring them.
        if (strncmp(name, "USI_", 4) != 0 && !usi_engine_find_option(pool->engines, name))
            engine_pool_warn(pool, "does not list the option '%s'; it is sent anyway", name);
        free(name);
    }
}

static int jobs_that_fill_the_cores(const UsiEngineSetup *setup) {
    int64_t threads = 1;
    for (size_t i = 0; i < setup->option_count; i++) {
        const StringView name = {setup->options[i], strcspn(setup->options[i], "=")};
        if (name.start[name.length] &&
            (view_is_any_case(name, "Threads") || view_is_any_case(name, "NumberOfThreads")))
            view_to_int64(view_of(name.start + name.length + 1), &threads);
    }
    return (int)max_int64(thread_processor_count() / max_int64(threads, 1), 1);
}

bool engine_pool_start(EnginePool *pool, const PoolOptions *options, Error *error) {
    const int count = options->jobs ? (int)options->jobs : jobs_that_fill_the_cores(options->setup);
    *pool = (EnginePool){*options, memory_zeroed((size_t)count, sizeof(UsiEngine)), count, {0}};
    if (!start_engine(pool->engines, options, error))
        return false;
    append_printable(&pool->engine_name, text_string(&pool->engines->name));
    warn_of_missing_options(pool);
    return true;
}

void engine_pool_destroy(EnginePool *pool) {
    for (int i = 0; i < pool->count; i++)
        usi_engine_destroy(&pool->engines[i]);
    free(pool->engines);
    text_destroy(&pool->engine_name);
    *pool = (EnginePool){0};
}

// Many engines pass over "go depth" and "go nodes". One that heeds them never gets this far.
static bool has_overrun(const Thinking *thinking, const PoolOptions *limits) {
    return (limits->depth && thinking->depth > limits->depth) ||
           (limits->nodes && thinking->nodes > limits->nodes + limits->nodes / 4);
}

// Time is kept here, as GUIs do it, because "go infinite" and "stop" work with every engine.
static bool search(UsiEngine *engine, const Game *game, const PoolOptions *limits,
                   const atomic_bool *cancelled, Error *error) {
    const Go go = {.nodes = limits->nodes,
                   .depth = (int)limits->depth,
                   .infinite = !limits->nodes && !limits->depth,
                   .deadline = limits->milliseconds};
    usi_engine_go(engine, game, &go);
    for (;;) {
        const UsiEngineEvent event = usi_engine_poll(engine, LONGEST_WAIT, error);
        if (limits->stop && *limits->stop)
            return FAIL(error, "stopped");
        if (event == ENGINE_REPLIED || event == ENGINE_FAILED)
            return event == ENGINE_REPLIED;
        if (*cancelled || has_overrun(&engine->thinking, limits))
            usi_engine_stop(engine);
    }
}

typedef struct {
    EnginePool *pool;
    const char *label;
    const PoolTask *tasks;
    size_t count;
    atomic_size_t next;
    atomic_bool cancelled;
    Monitor *monitor; // guards the rest
    size_t done;
    const PoolTask *failed;
    Error *error;
} PoolRun;

// An engine that fails is left as {0}.
static bool attempt(PoolRun *run, UsiEngine *engine, const Game *game, Error *error) {
    const PoolOptions *options = &run->pool->options;
    // With nothing remembered, a result does not depend on which engine got which position. A
    // game by the clock cannot be repeated anyway, and gains from the memory.
    const bool forgets = options->is_unrelated || !options->milliseconds;
    const bool is_ready = engine->name.length > 0 ? !forgets || usi_engine_new_game(engine, error)
                                                  : start_engine(engine, options, error);
    const bool ok = is_ready && search(engine, game, options, &run->cancelled, error) &&
                    usi_engine_check_reply(engine, error);
    if (!ok)
        usi_engine_destroy(engine);
    return ok;
}

static bool recall(PoolRun *run, const PoolTask *task) {
    const PoolOptions *options = &run->pool->options;
    monitor_lock(run->monitor);
    const bool is_known = options->store && options->recall(options->store, task);
    if (is_known)
        options->show_progress(options->context, run->label, ++run->done, run->count);
    monitor_unlock(run->monitor);
    return is_known;
}

static void work(void *argument, int index) {
    PoolRun *run = argument;
    const PoolOptions *options = &run->pool->options;
    UsiEngine *engine = &run->pool->engines[index];
    Game game = {0};
    for (size_t next; !run->cancelled && (next = run->next++) < run->count;) {
        const PoolTask *task = &run->tasks[next];
        if (recall(run, task))
            continue;
        game_copy(&game, task->game);
        game_rewind(&game, task->plies);
        if (task->extra_move)
            game_play(&game, task->extra_move);
        Error error;
        bool ok = attempt(run, engine, &game, &error);
        if (!ok && !run->cancelled && !(options->stop && *options->stop))
            ok = attempt(run, engine, &game, &error);

        monitor_lock(run->monitor);
        if (ok) {
            *task->result = analysis_of_engine(engine, (int)options->multipv);
            if (options->store)
                options->remember(options->store, task);
            options->show_progress(options->context, run->label, ++run->done, run->count);
        } else if (!atomic_exchange(&run->cancelled, true)) {
            *run->error = error;
            run->failed = task;
        }
        monitor_unlock(run->monitor);
    }
    game_destroy(&game);
}

const PoolTask *engine_pool_run(EnginePool *pool, const char *label, const PoolTask *tasks,
                                size_t count, Error *error) {
    if (count == 0)
        return NULL;
    const PoolOptions *options = &pool->options;
    PoolRun run = {pool, label, tasks, count, .monitor = monitor_create(), .error = error};
    options->show_progress(options->context, label, 0, count);
    thread_run_all((int)min_int64(pool->count, (int64_t)count), work, &run);
    if (run.failed)
        options->show_progress(options->context, label, count, count);
    monitor_destroy(run.monitor);
    return run.failed;
}

void engine_pool_describe_in(const EnginePool *pool, bool japanese, Text *text) {
    const PoolOptions *limits = &pool->options;
    text_format(text, tr_if(japanese, "%s, "), text_string(&pool->engine_name));
    if (limits->nodes)
        text_format(text, tr_if(japanese, "%" PRId64 " nodes"), limits->nodes);
    if (limits->depth)
        text_format(text, tr_if(japanese, "%sdepth %" PRId64),
                    limits->nodes ? tr_if(japanese, " or ") : "", limits->depth);
    if (limits->milliseconds)
        text_format(text, tr_if(japanese, "%s%g s"),
                    limits->nodes || limits->depth ? tr_if(japanese, " or ") : "",
                    (double)limits->milliseconds / 1000);
    text_append(text, tr_if(japanese, " a position"));
}

void engine_pool_describe(const EnginePool *pool, Text *text) {
    engine_pool_describe_in(pool, language_is_japanese(), text);
}
