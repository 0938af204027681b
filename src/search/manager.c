#include "search/manager.h"

#include "os/clock.h"

#include <string.h>

enum {
    NODES_BETWEEN_POLLS = 512,
    // A search that is stopped at once still gets this many nodes to finish its first iteration.
    FIRST_ITERATION_NODES = 8192,
    // Once the solver has the shortest mate by checks, a quicker quiet one is sought this far.
    SOLVED_DEPTH = 10,
    PROGRESS_INTERVAL_MS = 2000,
    SHORTEST_STALL_MS = 5,
    FIRST_SLICE_AT = 4096,    // of the mate solver
    LONGEST_INTERVAL = 65536, // in nodes of the search
    // With a mate in hand or in sight, its length is all that is left to settle.
    MATING_SHARE = 256,
};

void manager_start(SearchManager *manager, const Searcher *searcher, const SearchRequest *request) {
    *manager = (SearchManager){
        .searcher = searcher,
        .request = request,
        .thread_count = request->on_one_thread ? 1 : searcher->thread_count,
        .started_microseconds = clock_microseconds(),
        .last_report = clock_milliseconds(),
        .last_poll = clock_milliseconds(),
        .stall = max_int64(searcher->stall - 1, 0),
        .mate.next_slice_at = searcher->was_mating ? 0 : FIRST_SLICE_AT,
        // The solver does not know that a king can win by running to the try square.
        .mate.is_settled =
            searcher->tuning.mate_share == 0 || request->rules.impasse == IMPASSE_TRY};
}

static const Root *main_root(const SearchManager *manager) {
    return &manager->searcher->threads[0]->root;
}

static const SearchWorker *main_worker(const SearchManager *manager) {
    return &manager->searcher->threads[0]->worker;
}

uint64_t manager_nodes(const SearchManager *manager) {
    uint64_t nodes = 0;
    for (int i = 0; i < manager->thread_count; i++)
        nodes += worker_nodes(&manager->searcher->threads[i]->worker);
    return nodes;
}

static void send_report(SearchManager *manager, const PvLine *const *lines, int line_count,
                        bool is_final) {
    if (!manager->request->observer.report)
        return;
    manager->last_report = clock_milliseconds();
    const SearchReport report = {.lines = lines,
                                 .line_count = line_count,
                                 .is_final = is_final,
                                 .nodes = manager_nodes(manager),
                                 .microseconds =
                                     clock_microseconds() - manager->started_microseconds,
                                 .hashfull = tt_hashfull(manager->searcher->tt)};
    manager->request->observer.report(manager->request->observer.context, &report);
}

const PvLine *manager_best_line(const SearchManager *manager, const Root *root) {
    const PvLine *own = &root->lines[0];
    const PvLine *mate = &manager->mate.line;
    const PvLine *recalled = manager->request->recalled;
    if (mate->length > 0 && mate->score > own->score)
        return mate;
    return recalled && recalled->depth > own->depth && !score_is_proven(own->score) ? recalled
                                                                                    : own;
}

void manager_report(SearchManager *manager, const Root *root, bool is_final) {
    const PvLine *lines[MAX_MOVES];
    lines[0] = manager_best_line(manager, root);
    int count = 1;
    for (int i = 0; i < root->line_count && count < root->line_count; i++)
        if (root->lines[i].moves[0] != lines[0]->moves[0])
            lines[count++] = &root->lines[i];
    send_report(manager, lines, count, is_final);
}

// Plans the time when the search starts, or when its pondering ends.
static bool clock_is_running(SearchManager *manager) {
    const SearchRequest *request = manager->request;
    const SearchSignals *signals = request->observer.signals;
    if (manager->clock_is_running || (signals && atomic_load(&signals->pondering)))
        return manager->clock_is_running;

    const bool was_hit = signals && signals->hit_at != 0;
    const int move_number = request->game->position.move_number;
    const int moves_left = main_worker(manager)->rules.move_limit == INT32_MAX
                               ? 0
                               : (main_worker(manager)->rules.move_limit - move_number) / 2 + 1;
    const TimeLimits *time =
        was_hit ? &signals->times_at_hit[request->game->position.side] : &request->limits.time;
    const TimeDelays delays = {request->network_delay, manager->stall};
    manager->plan = time_plan_at_pace(time_plan(time, delays, move_number, moves_left), time,
                                      delays, request->pace);
    if (request->may_ponder)
        manager->plan.target =
            min_int64(manager->plan.target + (manager->plan.target - manager->plan.least) / 4,
                      manager->plan.most);
    manager->clock_started = request->limits.started_at ? request->limits.started_at
                                                        : manager->started_microseconds / 1000;
    if (was_hit) {
        // Pondering has done part of this move's thinking.
        const int64_t pondered = max_int64(signals->hit_at - manager->clock_started, 0);
        manager->plan.target -= min_int64(pondered, manager->plan.target - manager->plan.least) / 2;
        manager->clock_started += pondered;
    }
    return manager->clock_is_running = true;
}

static bool limit_is_reached(SearchManager *manager) {
    const SearchRequest *request = manager->request;
    const SearchSignals *signals = request->observer.signals;
    if ((signals && atomic_load(&signals->stop)) ||
        (signals && request->limits.ends_at_hit && !atomic_load(&signals->pondering)) ||
        (request->limits.nodes > 0 && manager_nodes(manager) >= request->limits.nodes))
        return true;
    const int64_t now = clock_milliseconds();
    if (now - manager->last_report >= PROGRESS_INTERVAL_MS)
        send_report(manager, NULL, 0, false);
    return clock_is_running(manager) && now - manager->clock_started >= manager->plan.most;
}

// Polls are about a millisecond apart, so a longer gap is time that the machine gave to others.
static void note_stall(SearchManager *manager) {
    const int64_t gap = min_int64(clock_milliseconds() - manager->last_poll, DEFAULT_NETWORK_DELAY);
    if (gap >= SHORTEST_STALL_MS)
        manager->stall = max_int64(manager->stall, gap);
}

void worker_poll(SearchWorker *worker) {
    SearchManager *manager = worker->manager;
    const uint64_t nodes = worker_nodes(worker);
    worker->next_poll = nodes + NODES_BETWEEN_POLLS;
    if (worker->is_main) {
        note_stall(manager);
        const uint64_t limit = manager->request->limits.nodes;
        if (limit > nodes && limit < worker->next_poll)
            worker->next_poll = limit;
        const bool may_stop = worker->root_depth > 1 || nodes >= FIRST_ITERATION_NODES;
        if (may_stop && limit_is_reached(manager))
            atomic_store(&manager->halt, true);
        else if (may_stop)
            manager_seek_mate(manager);
        manager->last_poll = clock_milliseconds();
    }
    worker->stopped = atomic_load_explicit(&manager->halt, memory_order_relaxed);
}

bool manager_is_done(SearchManager *manager, IterationStats stats) {
    const SearchRequest *request = manager->request;
    if (limit_is_reached(manager) ||
        (request->limits.soft_nodes > 0 && manager_nodes(manager) >= request->limits.soft_nodes))
        return true;

    const Root *root = main_root(manager);
    const SearchWorker *worker = main_worker(manager);
    // Well past the length of a mate, a shorter one is unlikely to turn up.
    const int score = root->lines[root->line_count - 1].score;
    const bool is_settled = score_is_proven(root->lines[0].score) && score_is_proven(score) &&
                            worker->root_depth >= 2 * score_plies_to_end(score) + 4;
    const bool is_solved = manager->mate.is_settled && manager->mate.line.length > 0 &&
                           root->list.multi_pv == 1 && worker->root_depth >= SOLVED_DEPTH;
    if ((is_settled || is_solved) && !request->limits.infinite && request->limits.depth == 0)
        return true;
    return clock_is_running(manager) &&
           time_is_spent(&manager->plan, clock_milliseconds() - manager->clock_started, stats);
}

// Alpha-beta sees a mate only within its depth. The df-pn solver, given a slice of the main
// thread's time now and then, proves mates by checks that are many times longer.

static bool is_playable(const SearchManager *manager, const MateResult *result) {
    const int first_number = manager->request->game->position.move_number;
    if (result->length == 0 || result->plies > SCORE_WIN - SCORE_PROVEN ||
        result->plies - 1 > main_worker(manager)->rules.move_limit - first_number)
        return false;
    for (int i = 0; i < main_root(manager)->list.count; i++)
        if (main_root(manager)->list.moves[i].move == result->line[0])
            return true;
    return false;
}

static void adopt_mate(SearchManager *manager, const MateResult *result) {
    PvLine *line = &manager->mate.line;
    line->score = score_win_in(result->plies);
    line->depth = main_worker(manager)->root_depth;
    line->seldepth = max_int(result->plies, line->depth);
    line->length = min_int(result->length, MAX_PLY);
    memcpy(line->moves, result->line, (size_t)line->length * sizeof(Move));
}

static void give_slice(SearchManager *manager, uint64_t nodes) {
    RootMate *mate = &manager->mate;
    const SearchRequest *request = manager->request;
    const bool has_deadline = manager->clock_is_running && manager->plan.most != TIME_UNLIMITED;
    const MateQuery query = {
        .game = request->game,
        .want = MATE_WANT_SHORTEST,
        .limits = {.stop = request->observer.signals ? &request->observer.signals->stop : NULL,
                   .nodes = nodes,
                   .deadline = has_deadline ? manager->clock_started + manager->plan.most : 0},
        // A mate that goes round in a circle could be chosen for ever.
        .never_return = true};
    const MateResult result = mate_solve(manager->searcher->mate_solver, &query);
    mate->is_settled = result.verdict == MATE_DISPROVEN || result.shortest;
    if (result.verdict != MATE_PROVEN || !is_playable(manager, &result))
        return;
    const bool is_shorter = score_win_in(result.plies) > mate->line.score;
    if (is_shorter || result.shortest)
        adopt_mate(manager, &result);
    if (is_shorter && mate->line.score > main_root(manager)->lines[0].score)
        manager_report(manager, main_root(manager), false);
}

void manager_seek_mate(SearchManager *manager) {
    RootMate *mate = &manager->mate;
    const SearchWorker *worker = main_worker(manager);
    const uint64_t nodes = worker_nodes(worker);
    // Clients take a line of lower depth for an older one.
    mate->line.depth = worker->root_depth;
    mate->line.seldepth = max_int(mate->line.seldepth, worker->root_depth);
    if (mate->is_settled || nodes < mate->next_slice_at)
        return;
    const uint64_t interval =
        (uint64_t)min_int64(max_int64((int64_t)nodes, FIRST_SLICE_AT), LONGEST_INTERVAL);
    const bool is_mating = manager->searcher->was_mating || mate->line.length > 0;
    mate->next_slice_at = nodes + interval;
    give_slice(manager, 1 + interval *
                                (uint64_t)(is_mating ? MATING_SHARE : worker->tuning.mate_share) /
                                1024);
}
