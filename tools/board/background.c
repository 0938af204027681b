#include "board/background.h"

enum { MATE_TABLE_BYTES = 64 << 20 };

static void run_and_tell(void *argument) {
    Background *work = argument;
    work->run(work->context);
    work->is_done = true;
    wakeup_signal(work->wakeup);
}

void background_start(Background *work, void (*run)(void *context), void *context, Wakeup *wakeup) {
    *work = (Background){.run = run, .context = context, .wakeup = wakeup, .is_running = true};
    work->thread = thread_start(run_and_tell, work);
    if (!work->thread)
        run_and_tell(work);
}

void background_cancel(Background *work) {
    work->stop = true;
    if (work->thread)
        thread_join(work->thread);
    work->thread = NULL;
    work->is_running = false;
}

bool background_collect(Background *work) {
    if (!work->is_running || !work->is_done)
        return false;
    background_cancel(work);
    return true;
}

Finding background_find_mate(const Background *work, MateQuery query, int64_t milliseconds) {
    Finding finding = {0};
    MateSolver *solver = mate_solver_create(NULL, MATE_TABLE_BYTES, 1);
    if (!solver)
        return finding;
    query.limits =
        (MateLimits){.stop = &work->stop, .deadline = clock_milliseconds() + milliseconds};
    const MateResult result = mate_solve(solver, &query);
    finding_take(&finding, &result);
    mate_solver_destroy(solver);
    return finding;
}
