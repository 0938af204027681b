// Principal-variation alpha-beta. search_node, at the end, lists the steps.
#include "search/exchange.h"
#include "search/node.h"
#include "search/verdict.h"
#include "shogi/movegen.h"

// 16 * log2(n), on a straight line between powers of two. Integers keep every machine's tree the
// same.
static inline int log_sixteenths(int n) {
    const int whole = 31 - __builtin_clz((unsigned)n);
    return 16 * whole + ((16 * n >> whole) - 16);
}

int late_move_reduction(const Tuning *tuning, int depth, int moves_tried) {
    return tuning->reduction_base +
           tuning->reduction_slope * log_sixteenths(depth) * log_sixteenths(moves_tried + 1) / 256;
}

static inline void estimate(Node *node) {
    const Frame *frame = node->frame;
    node->estimate = frame->eval;
    node->improving = false;
    if (node->in_check)
        return;
    if (!score_is_proven(node->entry.score) && entry_decides(&node->entry, frame->eval))
        node->estimate = node->entry.score;
    node->improving = frame[-2].eval == SCORE_NONE || frame->eval > frame[-2].eval;
}

// The parent reduced its move without seeing this evaluation, which may call for more or less.
static inline int depth_in_hindsight(const Tuning *tuning, const Node *node) {
    const Frame *before = &node->frame[-1];
    if (before->eval == SCORE_NONE || node->in_check || node->frame->excluded)
        return node->depth;
    const int their_loss = node->frame->eval + before->eval;
    if (before->reduction >= 3 && their_loss < tuning->hindsight_deeper)
        return node->depth + 1;
    return node->depth -
           (before->reduction >= 1 && node->depth >= 2 && their_loss > tuning->hindsight_shallower);
}

static inline Candidate consider(Worker *worker, const Node *node, Move move) {
    const Position *position = &worker->position;
    const Tuning *tuning = &worker->tuning;
    Candidate candidate = {.move = move,
                           .is_noisy = movegen_is_noisy(position, move),
                           .gives_check = position_gives_check(position, move)};
    int merit;
    if (candidate.is_noisy) {
        candidate.history = *history_of_noisy(&worker->history, position, move);
        merit =
            tuning->reduction_noisy_history * (candidate.history + tuning->noisy_history_offset);
    } else {
        candidate.scores = history_in_position(&node->rows, position, move);
        candidate.history = history_sum(candidate.scores);
        merit = tuning->reduction_history * candidate.history +
                tuning->reduction_setting * history_from_setting(candidate.scores);
    }
    candidate.reduction = late_move_reduction(tuning, node->depth, node->moves_tried) +
                          tuning->reduction_not_improving * !node->improving - merit / 1024;
    return candidate;
}

// In whole plies.
static inline int final_reduction(Worker *worker, const Node *node, const Candidate *candidate) {
    const Position *position = &worker->position;
    const Tuning *tuning = &worker->tuning;
    const Move move = candidate->move;
    const Square enemy_king = position->kings[color_other(position->side)];
    const bool drops_near_king =
        move_is_drop(move) && attacks_king(enemy_king) & attacks_king(move_to(move));
    const bool hash_move_captures =
        node->entry.move && position_is_capture(position, node->entry.move);
    return (candidate->reduction + tuning->reduction_cut_node * (node->kind == NODE_CUT) +
            tuning->reduction_noisy_hash_move * hash_move_captures +
            tuning->reduction_many_cuts * (node->frame[1].cuts > 2) -
            tuning->reduction_principal * node->entry.was_principal -
            tuning->reduction_noisy * candidate->is_noisy -
            tuning->reduction_check * candidate->gives_check -
            tuning->reduction_near_king * drops_near_king) /
           PLY_UNIT;
}

static inline bool may_be_singular(const Worker *worker, const Node *node, Move move) {
    const Entry *entry = &node->entry;
    return move == entry->move && node->depth >= worker->tuning.singular_depth &&
           entry->bound & BOUND_LOWER && entry->depth >= node->depth - 3 &&
           !score_is_proven(entry->score);
}

// Searches the other moves against a bar just under the hash move's score. If none reaches it,
// the hash move deserves more depth. If one beats beta too, *cut is the node's score.
static int singular_extension(Worker *worker, const Node *node, int *cut) {
    const Tuning *tuning = &worker->tuning;
    const int bar = node->entry.score - tuning->singular_margin * node->depth / 16;
    node->frame->excluded = node->entry.move;
    const int others = search_node(worker, node->kind == NODE_CUT ? NODE_CUT : NODE_ALL, node->ply,
                                   (node->depth - 1) / 2, bar - 1, bar);
    node->frame->excluded = NO_MOVE;

    if (others < bar)
        return 1 + (!node_is_principal(node) && others < bar - tuning->double_extension_margin);
    if (others >= node->beta && !node_is_principal(node) && !score_is_proven(others))
        *cut = others;
    return node->entry.score >= node->beta || node->kind == NODE_CUT ? -1 : 0;
}

static inline int extension_for(Worker *worker, const Node *node, const Candidate *candidate,
                                int *cut) {
    // Drops let checks go on for ever, so a line may gain only so much.
    if (node->frame->extensions >= worker->root_depth / 2 + 2)
        return 0;
    if (may_be_singular(worker, node, candidate->move))
        return singular_extension(worker, node, cut);
    return candidate->gives_check && exchange_reaches(&worker->position, candidate->move,
                                                      worker->tuning.check_extension_exchange);
}

// A reduced move that beat the best so far is searched again, the deeper the more it gained.
static inline int depth_for_gain(const Tuning *tuning, int depth, int gain) {
    return depth + (gain > tuning->deeper_margin + 4 * depth) - (gain < tuning->shallower_margin);
}

// The first move is searched in full. Later ones must first beat alpha with a null window, and
// most of them before that at a reduced depth.
static inline int search_move(Worker *worker, const Node *node, const Candidate *candidate,
                              int depth) {
    const int ply = node->ply + 1;
    const int alpha = node->alpha;
    const bool is_first = node->moves_tried == 0;
    const bool reduces = !is_first && node->depth >= 2;
    const int reduction = reduces ? final_reduction(worker, node, candidate) : 0;

    Undo undo;
    worker_make(worker, node->ply, candidate->move, &undo);
    node->frame->scores = candidate->scores;
    int score = SCORE_INFINITE;
    if (reduces) {
        const int reduced = clamp_int(depth - reduction, 1, max_int(depth, 1));
        node->frame->reduction = depth - reduced;
        score = -search_node(worker, NODE_CUT, ply, reduced, -alpha - 1, -alpha);
        node->frame->reduction = 0;
        if (score > alpha && reduced < depth) {
            depth = depth_for_gain(&worker->tuning, depth, score - node->best_score);
            if (depth > reduced)
                score = -search_node(worker, node_child_kind(node), ply, depth, -alpha - 1, -alpha);
        }
    } else if (!is_first || !node_is_principal(node)) {
        score = -search_node(worker, node_child_kind(node), ply, depth, -alpha - 1, -alpha);
    }
    if (node_is_principal(node) && score > alpha)
        score = -search_node(worker, NODE_PRINCIPAL, ply, depth, -node->beta, -alpha);
    node->frame->scores.own = NULL;
    worker_unmake(worker, candidate->move, &undo);
    return score;
}

static inline void record_score(Node *node, Move move, int score) {
    node->best_score = max_int(node->best_score, score);
    if (score > node->alpha) {
        node->alpha = score;
        node->best_move = move;
        if (node_is_principal(node))
            frame_extend_line(node->frame, move);
    } else if (node->failure_count < REMEMBERED_FAILURES) {
        node->failures[node->failure_count++] = move;
    }
}

// Returns a score only if the node was cut short, else SCORE_NONE.
static inline int try_moves(Worker *worker, Node *node) {
    Frame *frame = node->frame;
    Picker picker;
    picker_start(&picker, &worker->position, &worker->history, &worker->tuning, &node->rows,
                 node->entry.move, frame->killer);
    node->entry.move = picker.hash_move;

    for (Move move; node->alpha < node->beta && (move = picker_next(&picker));) {
        if (move == frame->excluded)
            continue;
        const Candidate candidate = consider(worker, node, move);
        if (!prune_move(worker, node, &candidate, &picker)) {
            int cut = SCORE_NONE;
            const int extension = extension_for(worker, node, &candidate, &cut);
            if (cut != SCORE_NONE || worker->stopped)
                return cut;
            frame[1].extensions = frame->extensions + max_int(extension, 0);
            const int score = search_move(worker, node, &candidate, node->depth - 1 + extension);
            if (worker->stopped)
                return 0;
            record_score(node, move, score);
            picker.want_skipped = score_is_loss(node->best_score);
        }
        node->moves_tried++;
    }
    return SCORE_NONE;
}

static inline void store_result(Worker *worker, const Node *node) {
    Entry entry = node->entry;
    entry.move = node->best_move;
    entry.score = node->best_score;
    entry.depth = node->depth;
    entry.bound = node->best_score >= node->beta ? BOUND_LOWER
                  : node->best_move              ? BOUND_EXACT
                                                 : BOUND_UPPER;
    table_store(&worker->table, position_key(&worker->position), node->ply, entry);
}

int search_node(Worker *worker, NodeKind kind, int ply, int depth, int alpha, int beta) {
    const bool is_principal = kind == NODE_PRINCIPAL;
    if (depth <= 0)
        return search_captures(worker, is_principal, ply, 0, alpha, beta);
    const Position *position = &worker->position;
    Frame *frame = frame_at(worker, ply);
    frame->pv_length = 0;

    // The rules may have ended the game on the way here.
    int score = verdict_from_path(worker, is_principal, ply, alpha, beta);
    if (score != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : score;

    // No mate from here can beat one already found nearer the root.
    if (alpha >= score_win_in(ply + 1))
        return alpha;
    if (beta <= score_loss_in(ply))
        return beta;

    // Evaluating first gives the table's cache line time to arrive.
    Node node;
    node.in_check = position_in_check(position);
    frame->eval = node.in_check ? SCORE_NONE : worker_evaluate(worker, frame);

    // An earlier search may have the answer. A principal node searches anyway, to have its line.
    const bool known = table_probe(&worker->table, position_key(position), ply, &node.entry);
    if (!is_principal && !frame->excluded && entry_decides(&node.entry, beta) &&
        (node.entry.depth >= depth ||
         (score_is_win(node.entry.score) && node.entry.score >= beta))) {
        if (node.entry.score >= beta)
            learn_from_table(worker, ply, depth, node.entry.move);
        return node.entry.score;
    }

    if ((!known || is_principal) && (score = verdict_from_position(worker, ply)) != SCORE_NONE)
        return score;

    node.kind = kind;
    node.ply = ply;
    node.depth = depth;
    node.alpha = alpha;
    node.beta = beta;
    node.frame = frame;
    node.entry.was_principal |= is_principal;
    estimate(&node);
    learn_from_evaluation(worker, &node);
    node.depth = min_int(depth_in_hindsight(&worker->tuning, &node), MAX_DEPTH);
    frame[1].killer = NO_MOVE;
    frame[2].cuts = 0;
    if ((score = prune_node(worker, &node)) != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : score;

    // Without a hash move the order is poor. A shallower search finds one for next time.
    if (kind != NODE_ALL && node.depth >= 4 && !node.entry.move)
        node.depth--;

    node.rows = worker_rows(worker, ply, dangers_find(position));
    node.moves_tried = node.failure_count = 0;
    node.best_score = score_loss_in(ply);
    node.best_move = NO_MOVE;
    if ((score = try_moves(worker, &node)) != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : score;

    frame->cuts += node.best_score >= beta;
    learn_from_node(worker, &node);
    if (!frame->excluded)
        store_result(worker, &node);
    return node.best_score;
}
