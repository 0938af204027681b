#include "analyze/panel.h"

#include "analyze/printing.h"
#include "cli/arguments.h"
#include "cli/progress.h"
#include "os/memory.h"
#include "os/thread.h"

#include <stdlib.h>
#include <string.h>

static int jobs_that_fill_the_cores(const Settings *settings) {
    const char *value = settings_option(settings, "Threads");
    value = value ? value : settings_option(settings, "NumberOfThreads");
    int64_t threads = 1;
    if (value)
        word_to_int64(word_of(value), &threads);
    return (int)max_int64(thread_processor_count() / max_int64(threads, 1), 1);
}

static void warn_of_missing_options(const Panel *panel) {
    const Settings *settings = panel->settings;
    const char *engine_name = text_string(&panel->engine_name);
    if (settings->multipv > 1 && !analyst_multipv_option(panel->analysts))
        program_note(PROGRAM_NAME, "%s has no MultiPV option, so it may give only one line",
                     engine_name);
    for (size_t i = 0; i < settings->engine.setup.option_count; i++) {
        char *name = memory_copy_string(settings->engine.setup.options[i]);
        name[strcspn(name, "=")] = '\0';
        // Engines must take USI's own options without declaring them.
        if (strncmp(name, "USI_", 4) != 0 &&
            !usi_engine_find_option(&panel->analysts->engine, name))
            program_note(PROGRAM_NAME, "%s does not list the option '%s'; it is sent anyway",
                         engine_name, name);
        free(name);
    }
}

bool panel_start(Panel *panel, const Settings *settings, Error *error) {
    const int count = settings->jobs ? (int)settings->jobs : jobs_that_fill_the_cores(settings);
    *panel = (Panel){settings, memory_zeroed((size_t)count, sizeof(Analyst)), count, {0}};
    for (int i = 0; i < count; i++)
        panel->analysts[i].settings = settings;
    if (!analyst_start(panel->analysts, error))
        return false;
    append_printable(&panel->engine_name, text_string(&panel->analysts->engine.name));
    warn_of_missing_options(panel);
    return true;
}

void panel_destroy(Panel *panel) {
    for (int i = 0; i < panel->count; i++)
        analyst_destroy(&panel->analysts[i]);
    free(panel->analysts);
    text_destroy(&panel->engine_name);
    *panel = (Panel){0};
}

typedef struct {
    Panel *panel;
    const Questions *questions;
    atomic_size_t next;
    atomic_bool failed;
    Monitor *monitor; // guards the rest
    size_t done;
    Progress progress;
    Error *error;
} Sitting;

static void hand_in(Sitting *sitting, size_t index, bool ok, const Error *error) {
    monitor_lock(sitting->monitor);
    if (ok) {
        progress_update(&sitting->progress, ++sitting->done, "");
    } else if (!atomic_exchange(&sitting->failed, true)) {
        *sitting->error = *error;
        sitting->questions->locate(sitting->questions->context, index, sitting->error);
    }
    monitor_unlock(sitting->monitor);
}

static void work(void *argument, int seat) {
    Sitting *sitting = argument;
    const Questions *questions = sitting->questions;
    Analyst *analyst = &sitting->panel->analysts[seat];
    Game game = {0};
    for (size_t index; !sitting->failed && (index = sitting->next++) < questions->count;) {
        Opinion *opinion = questions->pose(questions->context, index, &game);
        Error error;
        const bool ok = analyst_ask(analyst, &game, &sitting->failed, opinion, &error);
        hand_in(sitting, index, ok, &error);
    }
    game_destroy(&game);
}

bool panel_ask(Panel *panel, const Questions *questions, Error *error) {
    if (questions->count == 0)
        return true;
    Sitting sitting = {.panel = panel,
                       .questions = questions,
                       .monitor = monitor_create(),
                       .progress = progress_start(questions->label, 0, questions->count),
                       .error = error};
    thread_run_all((int)min_int64(panel->count, (int64_t)questions->count), work, &sitting);
    progress_clear(&sitting.progress);
    monitor_destroy(sitting.monitor);
    return !sitting.failed;
}

void panel_describe(const Panel *panel, Text *text) {
    text_format(text, "%s, ", text_string(&panel->engine_name));
    limits_format(panel->settings->limits, text);
    text_append(text, " a position");
}
