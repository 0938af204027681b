// Lazy SMP: every thread searches the whole tree, and they help each other through the table.
#include "os/clock.h"
#include "os/memory.h"
#include "os/thread.h"
#include "search/picker.h"
#include "search/worker.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

#include <string.h>

enum { MATE_TABLE_BYTES = 6 << 20 };

bool searcher_init(Searcher *searcher, const Weights *weights, Table *table) {
    *searcher = (Searcher){.weights = weights,
                           .table = table,
                           .kernel = kernel_supported(0),
                           .tuning = tuning_defaults(),
                           .mate_table = pages_allocate(MATE_TABLE_BYTES)};
    if (!searcher->mate_table)
        return false;
    searcher->mate_solver = mate_solver_create(searcher->mate_table, MATE_TABLE_BYTES, 1);
    return searcher_set_threads(searcher, 1);
}

static void drop_workers(Searcher *searcher, int keep) {
    while (searcher->thread_count > keep)
        pages_free(searcher->workers[--searcher->thread_count], sizeof(Worker));
}

bool searcher_set_threads(Searcher *searcher, int count) {
    const int before = searcher->thread_count;
    if ((size_t)count * sizeof(Worker) > pages_installed_bytes())
        return false;
    while (searcher->thread_count < count) {
        Worker *worker = pages_allocate(sizeof(Worker));
        if (!worker) {
            drop_workers(searcher, before);
            return false;
        }
        searcher->workers[searcher->thread_count++] = worker;
    }
    drop_workers(searcher, count);
    return true;
}

void searcher_destroy(Searcher *searcher) {
    drop_workers(searcher, 0);
    mate_solver_destroy(searcher->mate_solver);
    pages_free(searcher->mate_table, MATE_TABLE_BYTES);
    *searcher = (Searcher){0};
}

void searcher_touch_memory(Searcher *searcher) {
    pages_touch(searcher->mate_table, MATE_TABLE_BYTES);
    // The evaluator comes last, and is mostly room for wider weights than any in use.
    for (int i = 0; i < searcher->thread_count; i++)
        pages_touch(searcher->workers[i], offsetof(Worker, evaluator));
}

void searcher_forget(Searcher *searcher) {
    table_clear(searcher->table);
    mate_solver_clear(searcher->mate_solver);
    searcher->was_mating = false;
    // Each thread clears its own histories when it next starts.
    for (int i = 0; i < searcher->thread_count; i++)
        searcher->workers[i]->must_forget = true;
}

static void prepare_path(Worker *worker, const Game *game) {
    const int known = game->length < LOOK_BACK ? (int)game->length : LOOK_BACK;
    *footprint_at(worker, -1) = (Footprint){0};
    memcpy(footprint_at(worker, -known), &game->footprints[game->length - (size_t)known],
           (size_t)(known + 1) * sizeof(Footprint));
    for (int ply = -FRAMES_BEFORE_ROOT; ply <= 2; ply++) {
        Frame *frame = frame_at(worker, ply);
        frame->eval = SCORE_NONE;
        frame->move = frame->killer = NO_MOVE;
        frame->arrival = BOARD_ARRIVALS;
        frame->scores = (QuietScores){0};
        frame->extensions = frame->reduction = frame->cuts = 0;
        frame->look_back = known;
    }
    if (!position_in_check(&worker->position))
        frame_at(worker, 0)->eval = evaluator_score(&worker->evaluator, &worker->position);
}

static int ceiling_of(const SearchRequest *request, Move move) {
    // A shallow search may not try the reply that completes a perpetual check.
    const int foul = game_plies_to_foul(request->game, move);
    if (foul > 0)
        return score_loss_in(foul);
    for (int i = 0; i < request->ceiling_count; i++)
        if (request->ceilings[i].move == move)
            return request->ceilings[i].score;
    return SCORE_INFINITE;
}

static void prepare_worker(Worker *worker, Run *run) {
    const Searcher *searcher = run->searcher;
    const SearchRequest *request = run->request;
    if (worker->must_forget) {
        memset(&worker->history, 0, sizeof worker->history);
        memset(&worker->corrections, 0, sizeof worker->corrections);
        worker->must_forget = false;
    }
    history_fade(&worker->history);
    worker->position = request->game->position;
    worker->run = run;
    worker->table = *searcher->table;
    worker->tuning = searcher->tuning;
    worker->impasse = request->rules.impasse;
    worker->draw_scores[worker->position.side] = request->draw_score;
    worker->draw_scores[color_other(worker->position.side)] = -request->draw_score;
    worker->stopped = false;
    worker->next_poll = 0;
    for (int i = 0; i < run->root_move_count; i++)
        worker->root_moves[i] =
            (RootMove){run->root_moves[i], ceiling_of(request, run->root_moves[i]), 0};
    evaluator_start(&worker->evaluator, searcher->weights, searcher->kernel, &worker->position);
    prepare_path(worker, request->game);

    // A move to fall back on, should the search be stopped before it has one.
    const int eval = evaluator_score(&worker->evaluator, &worker->position);
    worker->lines[0] = (Line){.score = eval, .length = 1, .moves = {run->root_moves[0]}};
    worker->lines_found = 1;
}

static void work(void *argument, int index) {
    Run *run = argument;
    Worker *worker = run->searcher->workers[index];
    worker->is_first = index == 0;
    prepare_worker(worker, run);
    worker_deepen(worker);
    if (worker->is_first)
        atomic_store(&run->halt, true);
}

static bool is_allowed(const SearchRequest *request, Move move) {
    for (int i = 0; i < request->only_move_count; i++)
        if (request->only_moves[i] == move)
            return true;
    return !request->only_moves;
}

// In an order that no thread's history has a say in: the hash move, captures, the rest, fouls.
static void list_root_moves(Run *run) {
    const Position *position = &run->request->game->position;
    Entry entry;
    table_probe(run->searcher->table, position_key(position), 0, &entry);
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    int groups[MAX_MOVES];
    for (int i = 0; i < count; i++)
        groups[i] = game_plies_to_foul(run->request->game, moves[i]) ? 4
                    : moves[i] == entry.move                         ? 0
                    : movegen_is_skipped(position, moves[i])         ? 3
                    : movegen_is_noisy(position, moves[i])           ? 1
                                                                     : 2;
    for (int group = 0; group <= 4; group++)
        for (int i = 0; i < count; i++)
            if (groups[i] == group && is_allowed(run->request, moves[i]))
                run->root_moves[run->root_move_count++] = moves[i];
}

// A helper's answer is taken if it is both deeper and better, or a shorter proven win.
static Worker *choose_worker(const Run *run) {
    Worker *best = run->searcher->workers[0];
    for (int i = 1; i < run->thread_count && run->line_count == 1; i++) {
        const Line *line = &run->searcher->workers[i]->lines[0];
        if (line->score > best->lines[0].score &&
            (line->depth > best->lines[0].depth || score_is_win(line->score)))
            best = run->searcher->workers[i];
    }
    return best;
}

static Move expected_reply(const Run *run, const Line *line) {
    if (line->length > 1)
        return line->moves[1];
    Position after = run->request->game->position;
    position_play(&after, line->moves[0]);
    Entry entry;
    table_probe(run->searcher->table, position_key(&after), 1, &entry);
    return legality_allows(&after, entry.move) ? entry.move : NO_MOVE;
}

static SearchResult without_move(const SearchRequest *request, Choice choice, int score) {
    const SearchResult result = {.choice = choice, .line = {.score = score}};
    const Line *line = &result.line;
    if (request->report)
        request->report(request->context,
                        &(SearchReport){.lines = &line, .line_count = 1, .is_final = true});
    return result;
}

SearchResult searcher_run(Searcher *searcher, const SearchRequest *request) {
    const Position *position = &request->game->position;
    const Outcome outcome = game_outcome(request->game, request->rules);
    if (outcome.winner == color_other(position->side))
        return without_move(request, CHOICE_RESIGN, score_loss_in(0));
    if (!request->only_moves &&
        impasse_declare(position, request->rules.impasse) == DECLARATION_WINS)
        return without_move(request, CHOICE_DECLARE, score_win_in(1));

    // Some clients play on past the limit, and then need real moves.
    const bool has_limit = request->rules.move_limit >= position->move_number;
    Run run = {.searcher = searcher,
               .request = request,
               .thread_count = request->on_one_thread ? 1 : searcher->thread_count,
               .recurrences = recurrences_find(request->game),
               .move_limit = has_limit ? request->rules.move_limit : INT32_MAX,
               .started_microseconds = clock_microseconds(),
               .last_report = clock_milliseconds(),
               .last_poll = clock_milliseconds(),
               .stall = max_int64(searcher->stall - 1, 0)};
    list_root_moves(&run);
    run.line_count = clamp_int(request->line_count, 1, run.root_move_count);
    long_mate_start(&run);
    searcher->table->age++;
    for (int i = 0; i < searcher->thread_count; i++)
        atomic_store(&searcher->workers[i]->nodes, 0);
    thread_run_all(run.thread_count, work, &run);
    recurrences_destroy(&run.recurrences);

    const Worker *best = choose_worker(&run);
    const Line *lines[MAX_MOVES];
    run_lines(&run, best, lines);
    run_report(&run, best, true);
    searcher->was_mating = score_is_win(lines[0]->score);
    searcher->stall = run.stall;
    return (SearchResult){CHOICE_MOVE, *lines[0], expected_reply(&run, lines[0]), run_nodes(&run)};
}
