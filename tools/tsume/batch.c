#include "tsume/tsume.h"

#include "cli/progress.h"
#include "client/interrupt.h"
#include "os/memory.h"
#include "os/thread.h"
#include "record/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { POLL_MILLISECONDS = 20 };

typedef struct {
    const TsumeOptions *options;
    const TsumeProblems *problems;
    atomic_bool stop;

    Monitor *monitor; // guards the rest
    Text *reports;    // one for each problem, empty until it is done
    size_t taken, done;
    int working;
} TsumeBatch;

typedef struct {
    TsumeBatch *batch;
    MateSolver *solver;
    Thread *thread;
} SolverThread;

static Text work_on(const SolverThread *worker, size_t index) {
    const TsumeBatch *batch = worker->batch;
    const TsumeOptions *options = batch->options;
    const TsumeProblem *problem = &batch->problems->items[index];
    TsumeAnswer answer = answer_find(worker->solver, options, problem, &batch->stop);
    const TsumeReport report = {options, problem, &answer,
                                batch->problems->count + batch->problems->refused > 1};
    Text text = {0};
    if (options->output == OUTPUT_TEXT) {
        tsume_write_text(&report, &text);
    } else if (options->output == OUTPUT_JSON) {
        tsume_write_json(&report, &text);
    } else {
        text_append(&text, index > 0 ? format_separator(FORMAT_KIF) : "");
        tsume_write_kif(&report, &text);
    }
    answer_destroy(&answer);
    return text;
}

static void work(void *argument) {
    const SolverThread *worker = argument;
    TsumeBatch *batch = worker->batch;
    monitor_lock(batch->monitor);
    while (batch->taken < batch->problems->count && !batch->stop) {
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
static void oversee(TsumeBatch *batch) {
    const size_t count = batch->problems->count;
    Progress progress = progress_start(TR_LATER("problems"), 0, count);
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
static bool create_solvers(TsumeBatch *batch, SolverThread *workers, int count, Error *error) {
    const TsumeOptions *options = batch->options;
    const size_t bytes = ((size_t)options->hash_megabytes << 20) / (size_t)count;
    for (int i = 0; i < count; i++) {
        const int threads = (int)(options->threads + i) / count;
        workers[i].batch = batch;
        workers[i].solver =
            mate_solver_create(NULL, bytes > MATE_MIN_BYTES ? bytes : MATE_MIN_BYTES, threads);
        if (!workers[i].solver)
            return FAIL(error, "--hash: no memory for %" PRId64 " MB", options->hash_megabytes);
    }
    return true;
}

static bool start_workers(TsumeBatch *batch, SolverThread *workers, int count, Error *error) {
    monitor_lock(batch->monitor);
    for (int i = 0; i < count; i++) {
        workers[i].thread = thread_start(work, &workers[i]);
        batch->working += workers[i].thread != NULL;
    }
    const bool any = batch->working > 0;
    monitor_unlock(batch->monitor);
    return any || FAIL(error, "no thread could be started");
}

bool tsume_run(const TsumeOptions *options, const TsumeProblems *problems, Error *error) {
    const int count = (int)min_int64(options->threads, (int64_t)problems->count);
    TsumeBatch batch = {.options = options,
                        .problems = problems,
                        .monitor = monitor_create(),
                        .reports = memory_zeroed(problems->count, sizeof(Text))};
    SolverThread *workers = memory_zeroed((size_t)count, sizeof *workers);
    interrupt_watch();
    bool ok = create_solvers(&batch, workers, count, error) &&
              start_workers(&batch, workers, count, error);
    if (ok)
        oversee(&batch);
    if (ok && interrupt_requested())
        ok = FAIL(error, "interrupted, with %zu of %zu problems begun", batch.taken,
                  problems->count);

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
