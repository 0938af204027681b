// Watching a running search: its signals and limits, and its reports.
#include "os/clock.h"
#include "search/worker.h"

enum {
    NODES_BETWEEN_POLLS = 512,
    // A search that is stopped at once still gets this many nodes to finish its first iteration.
    FIRST_ITERATION_NODES = 8192,
    // Once the solver has the shortest mate by checks, a quicker quiet one is sought this far.
    SOLVED_DEPTH = 10,
    PROGRESS_INTERVAL_MS = 2000,
    SHORTEST_STALL_MS = 5,
};

uint64_t run_nodes(const Run *run) {
    uint64_t nodes = 0;
    for (int i = 0; i < run->thread_count; i++)
        nodes += worker_nodes(run->searcher->workers[i]);
    return nodes;
}

static void send_report(Run *run, const Line *const *lines, int line_count, bool is_final) {
    if (!run->request->report)
        return;
    run->last_report = clock_milliseconds();
    const SearchReport report = {.lines = lines,
                                 .line_count = line_count,
                                 .is_final = is_final,
                                 .nodes = run_nodes(run),
                                 .microseconds = clock_microseconds() - run->started_microseconds,
                                 .table_fullness = table_fullness(run->searcher->table)};
    run->request->report(run->request->context, &report);
}

int run_lines(const Run *run, const Worker *worker, const Line *lines[MAX_MOVES]) {
    const Line *own = &worker->lines[0];
    const Line *mate = &run->long_mate.line;
    const Line *recalled = run->request->recalled;
    lines[0] = own;
    if (mate->length > 0 && mate->score > own->score)
        lines[0] = mate;
    else if (recalled && recalled->depth > own->depth && !score_is_proven(own->score))
        lines[0] = recalled;
    int count = 1;
    for (int i = 0; i < worker->lines_found && count < worker->lines_found; i++)
        if (worker->lines[i].moves[0] != lines[0]->moves[0])
            lines[count++] = &worker->lines[i];
    return count;
}

void run_report(Run *run, const Worker *worker, bool is_final) {
    const Line *lines[MAX_MOVES];
    send_report(run, lines, run_lines(run, worker, lines), is_final);
}

// Plans the time when the search starts, or when its pondering ends.
static bool clock_is_running(Run *run) {
    const SearchRequest *request = run->request;
    const SearchSignals *signals = request->signals;
    if (run->clock_is_running || (signals && atomic_load(&signals->pondering)))
        return run->clock_is_running;

    const bool was_hit = signals && signals->hit_at != 0;
    const int move_number = request->game->position.move_number;
    const int moves_left =
        run->move_limit == INT32_MAX ? 0 : (run->move_limit - move_number) / 2 + 1;
    run->plan =
        time_plan(was_hit ? &signals->times_at_hit[request->game->position.side] : &request->time,
                  (Delays){request->network_delay, run->stall}, move_number, moves_left);
    if (request->may_ponder)
        run->plan.target =
            min_int64(run->plan.target + (run->plan.target - run->plan.least) / 4, run->plan.most);
    run->clock_started =
        request->started_at ? request->started_at : run->started_microseconds / 1000;
    if (was_hit) {
        // Pondering has done part of this move's thinking.
        const int64_t pondered = max_int64(signals->hit_at - run->clock_started, 0);
        run->plan.target -= min_int64(pondered, run->plan.target - run->plan.least) / 2;
        run->clock_started += pondered;
    }
    return run->clock_is_running = true;
}

static bool limit_is_reached(Run *run) {
    const SearchRequest *request = run->request;
    if ((request->signals && atomic_load(&request->signals->stop)) ||
        (request->nodes > 0 && run_nodes(run) >= request->nodes))
        return true;
    const int64_t now = clock_milliseconds();
    if (now - run->last_report >= PROGRESS_INTERVAL_MS)
        send_report(run, NULL, 0, false);
    return clock_is_running(run) && now - run->clock_started >= run->plan.most;
}

// Polls are about a millisecond apart, so a longer gap is time that the machine gave to others.
static void note_stall(Run *run) {
    const int64_t gap = min_int64(clock_milliseconds() - run->last_poll, DEFAULT_NETWORK_DELAY);
    if (gap >= SHORTEST_STALL_MS)
        run->stall = max_int64(run->stall, gap);
}

void worker_poll(Worker *worker) {
    Run *run = worker->run;
    const uint64_t nodes = worker_nodes(worker);
    worker->next_poll = nodes + NODES_BETWEEN_POLLS;
    if (worker->is_first) {
        note_stall(run);
        const uint64_t limit = run->request->nodes;
        if (limit > nodes && limit < worker->next_poll)
            worker->next_poll = limit;
        const bool may_stop = worker->root_depth > 1 || nodes >= FIRST_ITERATION_NODES;
        if (may_stop && limit_is_reached(run))
            atomic_store(&run->halt, true);
        else if (may_stop)
            long_mate_seek(run, worker);
        run->last_poll = clock_milliseconds();
    }
    worker->stopped = atomic_load_explicit(&run->halt, memory_order_relaxed);
}

bool run_is_done(Run *run, const Worker *worker, Confidence confidence) {
    const SearchRequest *request = run->request;
    if (limit_is_reached(run) || (request->soft_nodes > 0 && run_nodes(run) >= request->soft_nodes))
        return true;

    // Well past the length of a mate, a shorter one is unlikely to turn up.
    const int score = worker->lines[worker->lines_found - 1].score;
    const bool is_settled = score_is_proven(worker->lines[0].score) && score_is_proven(score) &&
                            worker->root_depth >= 2 * score_plies_to_end(score) + 4;
    const bool is_solved = run->long_mate.is_settled && run->long_mate.line.length > 0 &&
                           run->line_count == 1 && worker->root_depth >= SOLVED_DEPTH;
    if ((is_settled || is_solved) && !request->is_analysis && request->depth == 0)
        return true;
    return clock_is_running(run) &&
           time_is_spent(&run->plan, clock_milliseconds() - run->clock_started, confidence);
}
