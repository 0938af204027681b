// What a node teaches the histories.
#include "search/node.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

static void nudge_move(Worker *worker, const Node *node, Move move, int bonus) {
    const Position *position = &worker->position;
    if (movegen_is_noisy(position, move))
        history_nudge(history_of_noisy(&worker->history, position, move), bonus);
    else
        history_nudge_quiet(history_in_position(&node->rows, position, move), bonus);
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
    corrections_learn(worker_traits(worker, node->frame), error, node->depth);
}

void learn_from_table(Worker *worker, int ply, int depth, Move move) {
    const Position *position = &worker->position;
    if (!move || !legality_allows(position, move) || movegen_is_noisy(position, move))
        return;
    const QuietRows rows = worker_rows(worker, ply, (Dangers){0});
    history_nudge_move(history_in_position(&rows, position, move),
                       amount(&worker->tuning, worker->tuning.table_bonus_per_depth, depth));
}

// A quiet move that raised the evaluation is worth trying sooner.
void learn_from_evaluation(const Worker *worker, const Node *node) {
    const Frame *before = &node->frame[-1];
    if (!before->scores.own || before->eval == SCORE_NONE || node->in_check ||
        node->frame->excluded)
        return;
    const Tuning *tuning = &worker->tuning;
    const int gain = clamp_int(tuning->gain_offset - node->frame->eval - before->eval, -300, 300);
    history_nudge(before->scores.own, gain * tuning->gain_bonus / 16);
}

void learn_from_node(Worker *worker, const Node *node) {
    const Tuning *tuning = &worker->tuning;
    const QuietScores before = node->frame[-1].scores;
    if (node->best_move)
        reward_best_move(worker, node);
    else if (before.own && node->kind != NODE_ALL && !node->frame->excluded)
        // The move that led here was expected to be refuted, and was not.
        history_nudge_quiet(before, amount(tuning, tuning->surprise_per_depth, node->depth));
    if (!node->frame->excluded)
        correct_evaluation(worker, node);
}
