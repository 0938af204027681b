// What a finished node teaches the histories.
#include "search/node.h"
#include "shogi/movegen.h"

static void nudge_move(Worker *worker, const Node *node, Move move, int bonus) {
    const Position *position = &worker->position;
    if (movegen_is_noisy(position, move))
        history_nudge(history_of_noisy(&worker->history, position, move), bonus);
    else
        history_nudge_quiet(&node->rows, move, arrival_of(position, move), bonus);
}

static int amount(const Tuning *tuning, int per_depth, int depth) {
    return min_int(per_depth * depth - per_depth / 2, tuning->bonus_limit);
}

static void reward_best_move(Worker *worker, const Node *node) {
    const Tuning *tuning = &worker->tuning;
    const Position *position = &worker->position;
    const bool best_is_quiet = !movegen_is_noisy(position, node->best_move);
    if (best_is_quiet)
        node->frame->killer = node->best_move;
    nudge_move(worker, node, node->best_move, amount(tuning, tuning->bonus_per_depth, node->depth));

    // That a capture was best says nothing against the quiet moves.
    const int penalty = amount(tuning, tuning->penalty_per_depth, node->depth);
    for (int i = 0; i < node->failure_count; i++)
        if (best_is_quiet || movegen_is_noisy(position, node->failures[i]))
            nudge_move(worker, node, node->failures[i], -penalty);
}

// The search's score corrects the evaluation only if its bound points that way, and only if the
// difference is not simply a capture.
static void correct_evaluation(Worker *worker, const Node *node) {
    const int error = node->best_score - node->frame->eval;
    if (node->in_check || score_is_proven(node->best_score) ||
        (node->best_move && movegen_is_noisy(&worker->position, node->best_move)) ||
        (error < 0 ? node->best_score >= node->beta : !node->best_move))
        return;
    corrections_learn(corrections_find(&worker->corrections, &worker->position), error,
                      node->depth);
}

void learn_from_node(Worker *worker, const Node *node) {
    if (node->best_move)
        reward_best_move(worker, node);
    if (!node->frame->excluded)
        correct_evaluation(worker, node);
}
