// The root: iterative deepening, aspiration windows, and one pass for each line asked for.
#include "search/node.h"
#include "shogi/movegen.h"

#include <string.h>

enum { ASPIRATION_DEPTH = 4, WIDEST_WINDOW = 2000 };

// Makes root move `index` the move of line `rank`, keeping the order of those that it passes.
static void promote(Worker *worker, int rank, int index, int score) {
    const RootMove promoted = worker->root_moves[index];
    memmove(&worker->root_moves[rank + 1], &worker->root_moves[rank],
            (size_t)(index - rank) * sizeof(RootMove));
    worker->root_moves[rank] = promoted;

    worker->lines_found +=
        index >= worker->lines_found && worker->lines_found < worker->run->line_count;
    const int displaced = min_int(index, worker->lines_found - 1) - rank;
    memmove(&worker->lines[rank + 1], &worker->lines[rank], (size_t)displaced * sizeof(Line));

    Frame *frame = frame_at(worker, 0);
    frame_extend_line(frame, promoted.move);
    Line *line = &worker->lines[rank];
    line->score = score;
    line->depth = worker->root_depth;
    line->selective_depth = max_int(worker->selective_depth, frame->pv_length);
    line->length = frame->pv_length;
    memcpy(line->moves, frame->pv, (size_t)frame->pv_length * sizeof(Move));
}

static int search_root_move(Worker *worker, Move move, int tried, int depth, int alpha, int beta) {
    const Position *position = &worker->position;
    const bool is_quiet =
        !movegen_is_noisy(position, move) && !position_gives_check(position, move);
    const int reduction =
        tried > 1 ? late_move_reduction(&worker->tuning, depth, tried) / PLY_UNIT - 2 + is_quiet
                  : 0;
    const int reduced = max_int(depth - 1 - reduction, 1);

    Undo undo;
    worker_make(worker, 0, move, &undo);
    int score = SCORE_INFINITE;
    if (reduced < depth - 1)
        score = -search_node(worker, NODE_CUT, 1, reduced, -alpha - 1, -alpha);
    if (score > alpha && tried > 0)
        score = -search_node(worker, NODE_CUT, 1, depth - 1, -alpha - 1, -alpha);
    if (score > alpha)
        score = -search_node(worker, NODE_PRINCIPAL, 1, depth - 1, -beta, -alpha);
    worker_unmake(worker, move, &undo);
    return score;
}

// Finds the best of the root moves from `rank` on.
static int search_root(Worker *worker, int rank, int depth, int alpha, int beta) {
    const Run *run = worker->run;
    frame_at(worker, 2)->cuts = 0;
    int best = -SCORE_INFINITE;
    for (int i = rank; i < run->root_move_count && alpha < beta; i++) {
        const Move move = worker->root_moves[i].move;
        const bool wants_every_move =
            score_is_loss(best) || run->request->only_moves || run->line_count > 1;
        if (!wants_every_move && movegen_is_skipped(&worker->position, move))
            continue;

        const uint64_t nodes_before = worker_nodes(worker);
        const int found = search_root_move(worker, move, i - rank, depth, alpha, beta);
        const int ceiling = worker->root_moves[i].ceiling;
        const int score =
            score_is_win(found) && !score_is_loss(ceiling) ? found : min_int(found, ceiling);
        worker->root_moves[i].nodes += worker_nodes(worker) - nodes_before;
        if (worker->stopped)
            break;
        best = max_int(best, score);
        if (score > alpha) {
            alpha = score;
            promote(worker, rank, i, score);
        }
    }
    return best;
}

// Starts with a window round the last score, and widens the side that fails.
static void search_line(Worker *worker, int rank) {
    const int expected = worker->lines[rank].score;
    int margin = worker->tuning.aspiration_window + expected / 64 * (expected / 64) / 8;
    const bool narrow = worker->root_depth >= ASPIRATION_DEPTH && !score_is_proven(expected);
    int alpha = narrow ? max_int(expected - margin, -EVAL_LIMIT) : -SCORE_INFINITE;
    int beta = narrow ? min_int(expected + margin, EVAL_LIMIT + 1) : SCORE_INFINITE;
    int depth = worker->root_depth;
    for (;;) {
        const int score = search_root(worker, rank, depth, alpha, beta);
        if (worker->stopped || (score > alpha && score < beta))
            return;
        margin += margin / 2;
        const bool give_up = margin > WIDEST_WINDOW || score_is_proven(score);
        if (score <= alpha) {
            beta = give_up ? SCORE_INFINITE : (alpha + beta) / 2;
            alpha = give_up ? -SCORE_INFINITE : score - margin;
            depth = worker->root_depth;
        } else {
            beta = give_up ? SCORE_INFINITE : score + margin;
            // A move that is better than expected need not be confirmed at full depth.
            depth = max_int(depth - !give_up, worker->root_depth - 2);
        }
    }
}

// A later line can come out above an earlier one, since each has a search of its own.
static void sort_lines(Worker *worker) {
    for (int i = 1; i < worker->lines_found; i++) {
        for (int j = i; j > 0 && worker->lines[j].score > worker->lines[j - 1].score; j--) {
            const Line line = worker->lines[j];
            worker->lines[j] = worker->lines[j - 1];
            worker->lines[j - 1] = line;
            const RootMove move = worker->root_moves[j];
            worker->root_moves[j] = worker->root_moves[j - 1];
            worker->root_moves[j - 1] = move;
        }
    }
}

static void iterate(Worker *worker) {
    const int earlier_count = worker->lines_found;
    memcpy(worker->earlier_lines, worker->lines, (size_t)earlier_count * sizeof(Line));
    worker->selective_depth = 0;
    for (int rank = 0; rank < worker->run->line_count && !worker->stopped; rank++)
        search_line(worker, rank);
    // The last whole answer stands if several lines would be of different depths, whose scores do
    // not compare, and after a loss, which is not proven while moves remain unsearched.
    if (worker->stopped && (earlier_count > 1 || score_is_loss(worker->lines[0].score))) {
        worker->lines_found = earlier_count;
        memcpy(worker->lines, worker->earlier_lines, (size_t)earlier_count * sizeof(Line));
    }
    sort_lines(worker);
}

void worker_deepen(Worker *worker) {
    Run *run = worker->run;
    const int last_depth =
        run->request->depth > 0 ? min_int(run->request->depth, MAX_DEPTH) : MAX_DEPTH;
    Confidence confidence = {.only_move = run->root_move_count == 1};
    for (worker->root_depth = 1; worker->root_depth <= last_depth; worker->root_depth++) {
        const Move earlier_move = worker->root_moves[0].move;
        const int earlier_score = worker->lines[0].score;
        iterate(worker);
        if (worker->stopped)
            return;
        if (!worker->is_first)
            continue;

        long_mate_seek(run, worker);
        const RootMove *best = &worker->root_moves[0];
        confidence.stable_iterations =
            best->move == earlier_move ? confidence.stable_iterations + 1 : 0;
        confidence.best_move_percent = (int)(100 * best->nodes / worker_nodes(worker));
        confidence.score_drop = earlier_score - worker->lines[0].score;
        if (worker->root_depth == last_depth || run_is_done(run, worker, confidence))
            return;
        run_report(run, worker, false);
    }
}
