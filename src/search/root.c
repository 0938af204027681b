#include "search/root.h"

#include "search/manager.h"
#include "shogi/movegen.h"

#include <string.h>

enum { ASPIRATION_DEPTH = 4, WIDEST_WINDOW = 2000 };

static int cap_of(const Weights *weights, const SearchRequest *request, Move move) {
    // A shallow search may not try the reply that completes a perpetual check.
    const int foul = game_plies_to_foul(request->game, move);
    if (foul > 0)
        return score_loss_in(foul);
    for (int i = 0; i < request->cap_count; i++)
        if (request->caps[i].move == move)
            return score_is_proven(request->caps[i].score)
                       ? request->caps[i].score
                       : eval_centipawns_to_score(weights, request->caps[i].score);
    return SCORE_INFINITE;
}

// In an order that no thread's history has a say in.
void root_list_moves(RootMoves *list, const Searcher *searcher, const SearchRequest *request) {
    enum { TT_MOVE, NOISY, QUIET, SKIPPED, FOUL };
    const Position *position = &request->game->position;
    const SearchLimits *limits = &request->limits;
    TTEntry entry;
    tt_probe(searcher->tt, position_key(position), 0, &entry);
    Move moves[MAX_MOVES];
    int groups[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    for (int i = 0; i < count; i++)
        groups[i] = game_plies_to_foul(request->game, moves[i]) ? FOUL
                    : moves[i] == entry.move                    ? TT_MOVE
                    : movegen_is_skipped(position, moves[i])    ? SKIPPED
                    : movegen_is_noisy(position, moves[i])      ? NOISY
                                                                : QUIET;
    list->count = 0;
    for (int group = TT_MOVE; group <= FOUL; group++)
        for (int i = 0; i < count; i++)
            if (groups[i] == group && search_limits_allow(limits, moves[i]))
                list->moves[list->count++] =
                    (RootMove){moves[i], .cap = cap_of(searcher->weights, request, moves[i])};
    list->multi_pv = clamp_int(request->multi_pv, 1, list->count);
    list->searches_all = limits->search_moves || list->multi_pv > 1;
}

// Lines leave the search in centipawns. A draw keeps the very value that it was given.
static int to_centipawns(const SearchWorker *worker, int score) {
    const Weights *weights = &worker->evaluator.weights;
    const int draw = worker->manager->request->draw_score;
    return score_is_proven(score) ? score
           : score == eval_centipawns_to_score(weights, draw)
               ? draw
               : eval_score_to_centipawns(weights, score);
}

// Makes root move `index` the move of line `rank`, keeping the order of those that it passes.
static void promote(Root *root, SearchWorker *worker, int rank, int index, int score, int beta) {
    const RootMove promoted = root->list.moves[index];
    memmove(&root->list.moves[rank + 1], &root->list.moves[rank],
            (size_t)(index - rank) * sizeof(RootMove));
    root->list.moves[rank] = promoted;
    root->list.moves[rank].score = score;

    root->line_count += index >= root->line_count && root->line_count < root->list.multi_pv;
    const int displaced = min_int(index, root->line_count - 1) - rank;
    memmove(&root->lines[rank + 1], &root->lines[rank], (size_t)displaced * sizeof(PvLine));

    StackFrame *frame = stack_frame(&worker->stack, 0);
    frame_update_pv(frame, promoted.move);
    PvLine *line = &root->lines[rank];
    line->score = to_centipawns(worker, score);
    line->is_lower_bound = score >= beta && !score_is_proven(score);
    line->depth = worker->root_depth;
    line->seldepth = max_int(worker->seldepth, frame->pv_length);
    line->length = frame->pv_length;
    memcpy(line->moves, frame->pv, (size_t)frame->pv_length * sizeof(Move));
}

static int search_root_move(SearchWorker *worker, Move move, int tried, int depth, int alpha,
                            int beta) {
    const Position *position = &worker->position;
    const bool is_quiet =
        !movegen_is_noisy(position, move) && !position_gives_check(position, move);
    const Tuning *tuning = &worker->tuning;
    const int lateness = log_sixteenths(depth) * log_sixteenths(tried + 1);
    const int reduction =
        tried > 1
            ? (tuning->root_reduction_slope * lateness / 256 + tuning->root_reduction) / PLY_UNIT +
                  is_quiet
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
        score = -search_node(worker, NODE_PV, 1, depth - 1, -beta, -alpha);
    worker_unmake(worker, move, &undo);
    return score;
}

// Finds the best of the root moves from `rank` on.
static int search_root(Root *root, SearchWorker *worker, int rank, int depth, int alpha, int beta) {
    stack_frame(&worker->stack, 2)->cutoffs = 0;
    int best = -SCORE_INFINITE;
    for (int i = rank; i < root->list.count && alpha < beta; i++) {
        const Move move = root->list.moves[i].move;
        const bool wants_every_move = score_is_loss(best) || root->list.searches_all;
        if (!wants_every_move && movegen_is_skipped(&worker->position, move))
            continue;

        const uint64_t nodes_before = worker_nodes(worker);
        const int found = search_root_move(worker, move, i - rank, depth, alpha, beta);
        const int cap = root->list.moves[i].cap;
        const int score = score_is_win(found) && !score_is_loss(cap) ? found : min_int(found, cap);
        root->list.moves[i].nodes += worker_nodes(worker) - nodes_before;
        if (worker->stopped)
            break;
        best = max_int(best, score);
        if (score > alpha) {
            alpha = score;
            promote(root, worker, rank, i, score, beta);
        }
    }
    return best;
}

// Scores swing from one iteration to the next, so their running mean is the better guess.
static int update_expected_score(Root *root, int rank, int depth) {
    const int last = root->list.moves[rank].score;
    int *expected = &root->expected_scores[rank];
    const bool starts_anew = depth <= 2 || score_is_proven(last) || score_is_proven(*expected);
    return *expected = starts_anew ? last : (*expected + last) / 2;
}

// Aspiration windows: starts with a window round the expected score, and widens the side that
// fails.
static void aspiration_search(Root *root, SearchWorker *worker, int rank) {
    const int expected = update_expected_score(root, rank, worker->root_depth);
    int margin = worker->tuning.aspiration_window + expected / 64 * (expected / 64) / 8;
    const bool narrow = worker->root_depth >= ASPIRATION_DEPTH && !score_is_proven(expected);
    int alpha = narrow ? max_int(expected - margin, -EVAL_LIMIT) : -SCORE_INFINITE;
    int beta = narrow ? min_int(expected + margin, EVAL_LIMIT + 1) : SCORE_INFINITE;
    int depth = worker->root_depth;
    for (;;) {
        const int score = search_root(root, worker, rank, depth, alpha, beta);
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
static void sort_lines(Root *root) {
    for (int i = 1; i < root->line_count; i++) {
        for (int j = i; j > 0 && root->lines[j].score > root->lines[j - 1].score; j--) {
            const PvLine line = root->lines[j];
            root->lines[j] = root->lines[j - 1];
            root->lines[j - 1] = line;
            const RootMove move = root->list.moves[j];
            root->list.moves[j] = root->list.moves[j - 1];
            root->list.moves[j - 1] = move;
        }
    }
}

// Whether the last whole iteration answers better than the one that was stopped. Lines of different
// depths do not compare, and a loss is not proven while moves remain unsearched. A bound has no
// line behind it, so it is news only for another move.
static bool earlier_lines_stand(const Root *root, int earlier_count) {
    const PvLine *best = &root->lines[0];
    return earlier_count > 1 || score_is_loss(best->score) ||
           (best->is_lower_bound && best->moves[0] == root->earlier_lines[0].moves[0]);
}

static void iterate(Root *root, SearchWorker *worker) {
    const int earlier_count = root->line_count;
    memcpy(root->earlier_lines, root->lines, (size_t)earlier_count * sizeof(PvLine));
    worker->seldepth = 0;
    for (int rank = 0; rank < root->list.multi_pv && !worker->stopped; rank++)
        aspiration_search(root, worker, rank);
    if (worker->stopped && earlier_lines_stand(root, earlier_count)) {
        root->line_count = earlier_count;
        memcpy(root->lines, root->earlier_lines, (size_t)earlier_count * sizeof(PvLine));
    }
    sort_lines(root);
}

void root_deepen(Root *root, SearchWorker *worker, const RootMoves *list, int last_depth) {
    root->list = *list;
    // A move to fall back on, should the search be stopped before it has one.
    root->list.moves[0].score = evaluator_score(&worker->evaluator, &worker->position);
    root->lines[0] = (PvLine){.score = to_centipawns(worker, root->list.moves[0].score),
                              .length = 1,
                              .moves = {list->moves[0].move}};
    root->line_count = 1;

    IterationStats stats = {.only_move = root->list.count == 1};
    for (worker->root_depth = 1; worker->root_depth <= last_depth; worker->root_depth++) {
        const Move earlier_move = root->list.moves[0].move;
        const int earlier_score = root->list.moves[0].score;
        iterate(root, worker);
        if (worker->stopped)
            return;
        if (!worker->is_main)
            continue;

        manager_seek_mate(worker->manager);
        const RootMove *best = &root->list.moves[0];
        stats.stable_iterations = best->move == earlier_move ? stats.stable_iterations + 1 : 0;
        stats.best_move_percent = (int)(100 * best->nodes / worker_nodes(worker));
        stats.score_drop = earlier_score - best->score;
        if (worker->root_depth == last_depth || manager_is_done(worker->manager, stats))
            return;
        manager_report(worker->manager, root, false);
    }
}
