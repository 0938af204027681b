#include "tsume/batch.h"

#include "cli/progress.h"
#include "client/interrupt.h"
#include "os/memory.h"
#include "os/thread.h"
#include "record/writer.h"
#include "tsume/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { POLL_MILLISECONDS = 20 };

typedef struct {
    const Settings *settings;
    const Puzzles *puzzles;
    atomic_bool stop;

    Monitor *monitor; // guards the rest
    Text *reports;    // one for each puzzle, empty until it is done
    size_t taken, done;
    int working;
} Batch;

typedef struct {
    Batch *batch;
    MateSolver *solver;
    Thread *thread;
} Worker;

static Text work_on(const Worker *worker, size_t index) {
    const Batch *batch = worker->batch;
    const Settings *settings = batch->settings;
    const Puzzle *puzzle = &batch->puzzles->items[index];
    Answer answer = answer_find(worker->solver, settings, puzzle, &batch->stop);
    const Report report = {settings, puzzle, &answer,
                           batch->puzzles->count + batch->puzzles->refused > 1};
    Text text = {0};
    if (settings->output == OUTPUT_TEXT) {
        report_text(&report, &text);
    } else if (settings->output == OUTPUT_JSON) {
        report_json(&report, &text);
    } else {
        text_append(&text, index > 0 ? format_separator(FORMAT_KIF) : "");
        report_kif(&report, &text);
    }
    answer_destroy(&answer);
    return text;
}

static void work(void *argument) {
    const Worker *worker = argument;
    Batch *batch = worker->batch;
    monitor_lock(batch->monitor);
    while (batch->taken < batch->puzzles->count && !batch->stop) {
        const size_t index = batch->taken++;
        monitor_unlock(batch->monitor);
        const Text report = work_on(worker, index);
        monitor_lock(batch->monitor);
        batch->reports[index] = report;
        batch->done++;
    }
    batch->working--;
    monitor_wake_all(batch->monitor);
    monitor_unlock(batch->monitor);
}

// Prints the reports as their turns come, until no worker is left.
static void oversee(Batch *batch) {
    const size_t count = batch->puzzles->count;
    Progress progress = progress_start("problems", 0, count);
    size_t printed = 0;
    for (bool over = false; !over;) {
        monitor_lock(batch->monitor);
        if (batch->working > 0)
            monitor_wait_for(batch->monitor, POLL_MILLISECONDS);
        over = batch->working == 0;
        const size_t done = batch->done;
        size_t ready = printed;
        while (ready < count && batch->reports[ready].length > 0)
            ready++;
        monitor_unlock(batch->monitor);

        for (; printed < ready; printed++) {
            progress_clear(&progress);
            fputs(batch->reports[printed].data, stdout);
            text_destroy(&batch->reports[printed]);
        }
        if (fflush(stdout) != 0 || interrupt_requested())
            batch->stop = true;
        if (count > 1 && !over)
            progress_update(&progress, done, "");
    }
    progress_clear(&progress);
}

// Threads go to separate problems while there are enough, and then share one.
static bool create_solvers(Batch *batch, Worker *workers, int count, Error *error) {
    const Settings *settings = batch->settings;
    const size_t bytes = ((size_t)settings->hash_megabytes << 20) / (size_t)count;
    for (int i = 0; i < count; i++) {
        const int threads = (int)(settings->threads + i) / count;
        workers[i].batch = batch;
        workers[i].solver =
            mate_solver_create(NULL, bytes > MATE_MIN_BYTES ? bytes : MATE_MIN_BYTES, threads);
        if (!workers[i].solver)
            return FAIL(error, "--hash: no memory for %" PRId64 " MB", settings->hash_megabytes);
    }
    return true;
}

static bool start_workers(Batch *batch, Worker *workers, int count, Error *error) {
    monitor_lock(batch->monitor);
    for (int i = 0; i < count; i++) {
        workers[i].thread = thread_start(work, &workers[i]);
        batch->working += workers[i].thread != NULL;
    }
    const bool any = batch->working > 0;
    monitor_unlock(batch->monitor);
    return any || FAIL(error, "no thread could be started");
}

bool batch_run(const Settings *settings, const Puzzles *puzzles, Error *error) {
    const int count = (int)min_int64(settings->threads, (int64_t)puzzles->count);
    Batch batch = {.settings = settings,
                   .puzzles = puzzles,
                   .monitor = monitor_create(),
                   .reports = memory_zeroed(puzzles->count, sizeof(Text))};
    Worker *workers = memory_zeroed((size_t)count, sizeof *workers);
    interrupt_watch();
    bool ok = create_solvers(&batch, workers, count, error) &&
              start_workers(&batch, workers, count, error);
    if (ok)
        oversee(&batch);
    if (ok && interrupt_requested())
        ok =
            FAIL(error, "interrupted, with %zu of %zu problems begun", batch.taken, puzzles->count);

    for (int i = 0; i < count; i++) {
        if (workers[i].thread)
            thread_join(workers[i].thread);
        mate_solver_destroy(workers[i].solver);
    }
    free(workers);
    free(batch.reports);
    monitor_destroy(batch.monitor);
    return ok;
}
