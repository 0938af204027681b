// The thread pool. Lazy SMP: every thread searches the whole tree, and they help each other through
// the transposition table.
#include "os/memory.h"
#include "os/thread.h"
#include "search/manager.h"
#include "shogi/legality.h"

#include <string.h>

enum { MATE_TABLE_BYTES = MATE_TABLE_MEGABYTES << 20 };

bool searcher_init(Searcher *searcher, const Weights *weights, TranspositionTable *tt) {
    *searcher = (Searcher){.weights = weights,
                           .tt = tt,
                           .kernel = kernel_supported(0),
                           .tuning = tuning_defaults(),
                           .mate_table = pages_allocate(MATE_TABLE_BYTES)};
    if (searcher->mate_table)
        searcher->mate_solver = mate_solver_create(searcher->mate_table, MATE_TABLE_BYTES, 1);
    return searcher->mate_solver && searcher_set_threads(searcher, 1);
}

static void drop_threads(Searcher *searcher, int keep) {
    while (searcher->thread_count > keep)
        pages_free(searcher->threads[--searcher->thread_count], sizeof(SearchThread));
}

// Memory that has been used stays on its NUMA node, while new memory goes where its thread runs.
static void renew_thread(SearchThread **thread) {
    SearchThread *fresh = pages_allocate(sizeof(SearchThread));
    if (fresh) {
        pages_free(*thread, sizeof(SearchThread));
        *thread = fresh;
    }
}

bool searcher_set_threads(Searcher *searcher, int count) {
    const int before = searcher->thread_count;
    if ((size_t)count * sizeof(SearchThread) > pages_installed_bytes())
        return false;
    while (searcher->thread_count < count) {
        SearchThread *thread = pages_allocate(sizeof(SearchThread));
        if (!thread) {
            drop_threads(searcher, before);
            return false;
        }
        searcher->threads[searcher->thread_count++] = thread;
    }
    drop_threads(searcher, count);
    if (count > before && thread_team_is_spread(count) && !thread_team_is_spread(before))
        for (int i = 0; i < before; i++)
            renew_thread(&searcher->threads[i]);
    return true;
}

void searcher_destroy(Searcher *searcher) {
    drop_threads(searcher, 0);
    mate_solver_destroy(searcher->mate_solver);
    pages_free(searcher->mate_table, MATE_TABLE_BYTES);
    *searcher = (Searcher){0};
}

static void touch_thread_memory(void *argument, int index) {
    Searcher *searcher = argument;
    if (index == 0)
        pages_touch(searcher->mate_table, MATE_TABLE_BYTES);
    // The accumulators come last, and are mostly room for wider weights than those in use.
    const size_t unused = (size_t)(MAX_WIDTH - searcher->weights->stride) * ACCUMULATOR_COUNT;
    pages_touch(searcher->threads[index], sizeof(SearchThread) - unused * sizeof(int16_t));
}

void searcher_touch_memory(Searcher *searcher) {
    thread_run_all(searcher->thread_count, touch_thread_memory, searcher);
}

void searcher_clear(Searcher *searcher) {
    tt_clear(searcher->tt);
    mate_solver_clear(searcher->mate_solver);
    searcher->was_mating = false;
    for (int i = 0; i < searcher->thread_count; i++)
        searcher->threads[i]->has_histories = false;
}

// What all threads of one search start from.
typedef struct {
    SearchManager manager;
    TerminalRules rules;
    RootMoves root_moves;
} SearchTask;

static void prepare_worker(SearchWorker *worker, SearchTask *task) {
    const Searcher *searcher = task->manager.searcher;
    const Game *game = task->manager.request->game;
    worker->position = game->position;
    worker->tt = *searcher->tt;
    worker->tuning = searcher->tuning;
    worker->rules = task->rules;
    worker->manager = &task->manager;
    worker->observer = task->manager.request->observer;
    worker->stopped = false;
    worker->next_poll = 0;
    evaluator_start(&worker->evaluator, searcher->weights, searcher->kernel, &worker->position);
    eval_cache_clear(&worker->eval_cache);
    stack_start(&worker->stack, game);
    if (!position_in_check(&worker->position))
        stack_frame(&worker->stack, 0)->eval =
            evaluator_score(&worker->evaluator, &worker->position);
}

static void run_thread(void *argument, int index) {
    SearchTask *task = argument;
    SearchThread *thread = task->manager.searcher->threads[index];
    SearchWorker *worker = &thread->worker;
    if (!thread->has_histories) {
        history_clear(&worker->history);
        memset(&worker->corrections, 0, sizeof worker->corrections);
        thread->has_histories = true;
    }
    worker->is_main = index == 0;
    prepare_worker(worker, task);
    const int depth = task->manager.request->limits.depth;
    root_deepen(&thread->root, worker, &task->root_moves,
                depth > 0 ? min_int(depth, MAX_DEPTH) : MAX_DEPTH);
    if (worker->is_main)
        atomic_store(&task->manager.halt, true);
}

// Best thread selection: a helper's answer is taken if it is both deeper and better, or a shorter
// proven win.
static const Root *best_root(const Searcher *searcher, int thread_count) {
    const Root *best = &searcher->threads[0]->root;
    for (int i = 1; i < thread_count && best->list.multi_pv == 1; i++) {
        const Root *root = &searcher->threads[i]->root;
        const PvLine *line = &root->lines[0];
        if (line->score > best->lines[0].score &&
            (line->depth > best->lines[0].depth || score_is_win(line->score)))
            best = root;
    }
    return best;
}

static Move ponder_move(const TranspositionTable *tt, const Position *position,
                        const PvLine *line) {
    if (line->length > 1)
        return line->moves[1];
    Position after = *position;
    position_play(&after, line->moves[0]);
    TTEntry entry;
    tt_probe(tt, position_key(&after), 1, &entry);
    return legality_allows(&after, entry.move) ? entry.move : NO_MOVE;
}

static SearchResult without_move(const SearchRequest *request, SearchChoice choice, int score) {
    const SearchResult result = {.choice = choice, .line = {.score = score}};
    const PvLine *line = &result.line;
    if (request->observer.report)
        request->observer.report(
            request->observer.context,
            &(SearchReport){.lines = &line, .line_count = 1, .is_final = true});
    return result;
}

SearchResult searcher_run(Searcher *searcher, const SearchRequest *request) {
    const Position *position = &request->game->position;
    const Outcome outcome = game_outcome(request->game, request->rules);
    if (outcome.winner == color_other(position->side))
        return without_move(request, CHOICE_RESIGN, score_loss_in(0));
    if (!request->limits.search_moves &&
        impasse_declare(position, request->rules.impasse) == DECLARATION_WINS)
        return without_move(request, CHOICE_DECLARE, score_win_in(1));

    SearchTask task;
    task.rules =
        terminal_rules_create(request->game, request->rules,
                              eval_centipawns_to_score(searcher->weights, request->draw_score));
    root_list_moves(&task.root_moves, searcher, request);
    SearchManager *manager = &task.manager;
    manager_start(manager, searcher, request);
    searcher->tt->age++;
    for (int i = 0; i < searcher->thread_count; i++)
        atomic_store(&searcher->threads[i]->worker.nodes, 0);
    thread_run_until(manager->thread_count, run_thread, &task, &manager->halt);
    terminal_rules_destroy(&task.rules);

    const Root *root = best_root(searcher, manager->thread_count);
    const PvLine *best = manager_best_line(manager, root);
    manager_report(manager, root, true);
    searcher->was_mating = score_is_win(best->score);
    searcher->stall = manager->stall;
    return (SearchResult){CHOICE_MOVE, *best, ponder_move(searcher->tt, position, best),
                          manager_nodes(manager)};
}
