// The guesses that keep the tree small. None may turn a guess into a proven score.
#include "search/exchange.h"
#include "search/node.h"

enum { RAZOR_DEPTH = 3, PASS_DEPTH = 3, VERIFIED_PASS_DEPTH = 14, PROBCUT_DEPTH = 5 };

// Far enough above beta, a shallow search will not bring the score back down.
static int prune_by_margin(const Tuning *tuning, const Node *node) {
    const int margin = tuning->reverse_futility_margin * node->depth -
                       tuning->reverse_futility_improving * node->improving;
    if (node->depth > tuning->reverse_futility_depth ||
        node->estimate - max_int(margin, 0) < node->beta)
        return SCORE_NONE;
    return (node->estimate + node->beta) / 2;
}

// Far below alpha, only a capture can help.
static int prune_by_razor(Worker *worker, const Node *node) {
    if (node->depth > RAZOR_DEPTH ||
        node->estimate + worker->tuning.razor_margin * node->depth > node->alpha)
        return SCORE_NONE;
    const int score = search_captures(worker, false, node->ply, 0, node->alpha, node->beta);
    return score <= node->alpha ? score : SCORE_NONE;
}

static int search_after_pass(Worker *worker, const Node *node, int depth) {
    Frame *frame = node->frame;
    frame->move = NO_MOVE;
    frame->arrival = BOARD_ARRIVALS;
    frame[1].look_back = 0;
    frame[1].extensions = frame->extensions;
    position_pass(&worker->position);
    *footprint_at(worker, node->ply + 1) = footprint_of(&worker->position, NULL);
    const int score =
        -search_node(worker, NODE_ALL, node->ply + 1, depth, -node->beta, -node->alpha);
    position_unpass(&worker->position);
    return score;
}

// If passing holds beta, some move will. With pieces to drop, zugzwang hardly exists.
static int prune_by_pass(Worker *worker, const Node *node) {
    const Tuning *tuning = &worker->tuning;
    if (node->depth < PASS_DEPTH || node->estimate < node->beta || !node->frame[-1].move ||
        node->ply < worker->no_pass_before_ply)
        return SCORE_NONE;
    const int reduction =
        (tuning->null_reduction + tuning->null_reduction_per_depth * node->depth) / PLY_UNIT +
        min_int((node->estimate - node->beta) / tuning->null_margin_per_reduction, 3);
    const int depth = node->depth - reduction;
    int score = search_after_pass(worker, node, depth);
    if (score < node->beta || worker->stopped)
        return SCORE_NONE;
    score = score_is_win(score) ? node->beta : score;
    if (node->depth < VERIFIED_PASS_DEPTH || worker->no_pass_before_ply > 0)
        return score;

    // A deep cut is checked by a search without passes, lest a pass push a threat out of sight.
    worker->no_pass_before_ply = node->ply + max_int(depth * 3 / 4, 1);
    const int verified = search_node(worker, NODE_ALL, node->ply, depth, node->alpha, node->beta);
    worker->no_pass_before_ply = 0;
    return verified >= node->beta ? score : SCORE_NONE;
}

// A capture that beats beta widely in a shallow search will very likely beat it in a deep one.
static int prune_by_capture(Worker *worker, const Node *node) {
    const int bar = node->beta + worker->tuning.probcut_margin;
    const int depth = node->depth - (PROBCUT_DEPTH - 1);
    if (node->depth < PROBCUT_DEPTH || (node->entry.depth > depth && node->entry.score < bar))
        return SCORE_NONE;

    Picker picker;
    picker_start_captures(&picker, &worker->position, &worker->history, node->entry.move,
                          bar - node->frame->eval);
    node->frame[1].extensions = node->frame->extensions;
    for (Move move; !worker->stopped && (move = picker_next(&picker));) {
        Undo undo;
        worker_make(worker, node->ply, move, &undo);
        int score = -search_captures(worker, false, node->ply + 1, 0, -bar, 1 - bar);
        if (score >= bar)
            score =
                -search_node(worker, node_child_kind(node), node->ply + 1, depth, -bar, 1 - bar);
        worker_unmake(worker, move, &undo);
        if (score >= bar && !worker->stopped) {
            table_store(&worker->table, position_key(&worker->position), node->ply,
                        (Entry){move, score, depth + 1, BOUND_LOWER, node->entry.was_principal});
            return score_is_win(score) ? score : score - (bar - node->beta);
        }
    }
    return SCORE_NONE;
}

int prune_node(Worker *worker, Node *node) {
    if (node_is_principal(node) || node->in_check || node->frame->excluded ||
        score_is_proven(node->alpha) || score_is_proven(node->beta))
        return SCORE_NONE;
    int score = prune_by_margin(&worker->tuning, node);
    if (score == SCORE_NONE)
        score = prune_by_razor(worker, node);
    if (score == SCORE_NONE)
        score = prune_by_pass(worker, node);
    if (score == SCORE_NONE)
        score = prune_by_capture(worker, node);
    return score;
}

// The further the evaluation is below alpha, the less can a move afford. Zero in a usual node.
static int lag_behind_alpha(const Tuning *tuning, const Node *node) {
    const int gap = node->in_check ? 0 : clamp_int(node->alpha - node->frame->eval, -400, 800);
    return gap - tuning->usual_lag;
}

static bool loses_more_than(const Position *position, Move move, int allowance) {
    return !exchange_reaches(position, move, -max_int(allowance, 0));
}

bool prune_move(Worker *worker, const Node *node, const Candidate *candidate, Picker *picker) {
    // Until one move is seen not to lose, every move counts towards the proof of a loss.
    if (score_is_loss(node->best_score))
        return false;
    const Tuning *tuning = &worker->tuning;
    const Position *position = &worker->position;
    const int depth = node->depth;

    const int enough = tuning->move_count_base + tuning->move_count_per_depth * depth * depth / 16;
    if (node->moves_tried >= (node->improving ? enough : enough / 2))
        picker->skip_quiet = true;

    const int lag = lag_behind_alpha(tuning, node);
    if (candidate->is_noisy || candidate->gives_check)
        return loses_more_than(position, candidate->move,
                               tuning->noisy_exchange_margin * depth - lag);

    if (candidate->history <
        tuning->history_prune_per_lag * lag - tuning->history_prune_per_depth * depth)
        return true;
    const int reduced = max_int(depth - candidate->reduction / PLY_UNIT, 0);
    if (!node->in_check && reduced < 10 &&
        node->frame->eval + tuning->futility_base + tuning->futility_per_depth * reduced <=
            node->alpha)
        return true;
    return loses_more_than(position, candidate->move,
                           tuning->quiet_exchange_margin * reduced * reduced - lag);
}
