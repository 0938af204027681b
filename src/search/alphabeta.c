// Principal variation search (PVS). search_node, at the end, lists the steps of a node. Above it
// come the pruning, the extensions and reductions, and the loop over the moves.
#include "search/movepick.h"
#include "search/see.h"
#include "search/worker.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

typedef struct {
    NodeType type;
    int ply, depth, alpha, beta;
    int extensions; // the frame's, which outlives the node, and the node's own
    StackFrame *frame;
    bool in_check;
    bool improving;      // the evaluation is above the mover's last one
    bool mate_threatens; // a null move was mated
    TTEntry entry;
    int estimate; // the evaluation, or the table's score where that is known to be nearer the truth

    int move_count;
    int best_score;
    Move best_move;
} SearchNode;

static inline bool is_pv_node(const SearchNode *node) {
    return node->type == NODE_PV;
}

// What a child searched to refute this node's move is expected to be.
static inline NodeType child_type(const SearchNode *node) {
    return node->type == NODE_CUT ? NODE_ALL : NODE_CUT;
}

// Pruning. None of it may turn a guess into a proven score.

enum { RAZOR_DEPTH = 3, NULL_MOVE_DEPTH = 3, NULL_MOVE_VERIFICATION_DEPTH = 14, PROBCUT_DEPTH = 5 };

// Reverse futility pruning (static null move): far enough above beta, a shallow search will not
// bring the score back down.
static int reverse_futility_pruning(const Tuning *tuning, const SearchNode *node) {
    const int margin = tuning->reverse_futility_base +
                       tuning->reverse_futility_margin * node->depth -
                       tuning->reverse_futility_improving * node->improving;
    if (node->depth > tuning->reverse_futility_depth ||
        node->estimate - max_int(margin, 0) < node->beta)
        return SCORE_NONE;
    return (node->estimate + node->beta) / 2;
}

// Razoring: far below alpha, only a capture can help.
static int razoring(SearchWorker *worker, const SearchNode *node) {
    if (node->depth > RAZOR_DEPTH ||
        node->estimate + worker->tuning.razor_margin * node->depth > node->alpha)
        return SCORE_NONE;
    const int score = search_quiescence(worker, false, node->ply, 0, node->alpha, node->beta);
    return score <= node->alpha ? score : SCORE_NONE;
}

static int search_null_move(SearchWorker *worker, const SearchNode *node, int depth) {
    StackFrame *frame = node->frame;
    frame->move = NO_MOVE;
    frame->piece_to = BOARD_PIECE_TO_COUNT;
    frame[1].plies_from_null = 0;
    frame[1].extensions = node->extensions;
    position_make_null(&worker->position);
    *stack_key(&worker->stack, node->ply + 1) = repetition_key_of(&worker->position, NULL);
    const int score =
        -search_node(worker, NODE_ALL, node->ply + 1, depth, -node->beta, -node->alpha);
    position_unmake_null(&worker->position);
    return score;
}

// Null move pruning (NMP): if passing holds beta, some move will. With pieces to drop, zugzwang
// hardly exists.
static int null_move_pruning(SearchWorker *worker, SearchNode *node) {
    const Tuning *tuning = &worker->tuning;
    if (node->type != NODE_CUT || node->depth < NULL_MOVE_DEPTH ||
        min_int(node->frame->eval, node->estimate) < node->beta ||
        node->ply < worker->null_move_min_ply)
        return SCORE_NONE;
    const int reduction =
        (tuning->null_reduction + tuning->null_reduction_per_depth * node->depth) / PLY_UNIT +
        min_int((node->estimate - node->beta) / tuning->null_margin_per_reduction, 3);
    const int depth = node->depth - reduction;
    int score = search_null_move(worker, node, depth);
    node->mate_threatens = score_is_loss(score);
    if (score < node->beta || worker->stopped)
        return SCORE_NONE;
    score = score_is_win(score) ? node->beta : score;
    if (node->depth < NULL_MOVE_VERIFICATION_DEPTH || worker->null_move_min_ply > 0)
        return score;

    // Verification search: a deep cutoff is checked without null moves, lest one push a threat out
    // of sight.
    worker->null_move_min_ply = node->ply + max_int(depth * 3 / 4, 1);
    const int verified = search_node(worker, NODE_ALL, node->ply, depth, node->alpha, node->beta);
    worker->null_move_min_ply = 0;
    return verified >= node->beta ? score : SCORE_NONE;
}

// ProbCut: a capture that beats beta widely in a shallow search will very likely beat it in a deep
// one.
static int probcut(SearchWorker *worker, const SearchNode *node) {
    const int bar = node->beta + worker->tuning.probcut_margin;
    const int depth = node->depth - (PROBCUT_DEPTH - 1);
    if (node->depth < PROBCUT_DEPTH || (node->entry.depth > depth && node->entry.score < bar))
        return SCORE_NONE;

    MovePicker picker;
    move_picker_start_captures(&picker, &worker->position, &worker->history, node->entry.move,
                               bar - node->frame->eval);
    node->frame[1].extensions = node->extensions;
    for (Move move; !worker->stopped && (move = move_picker_next(&picker));) {
        Undo undo;
        worker_make(worker, node->ply, move, &undo);
        int score = -search_quiescence(worker, false, node->ply + 1, 0, -bar, 1 - bar);
        if (score >= bar)
            score = -search_node(worker, child_type(node), node->ply + 1, depth, -bar, 1 - bar);
        worker_unmake(worker, move, &undo);
        if (score >= bar && !worker->stopped) {
            tt_store(&worker->tt, position_key(&worker->position), node->ply,
                     (TTEntry){move, score, depth + 1, BOUND_LOWER, node->entry.was_pv});
            return score_is_win(score) ? score : score - (bar - node->beta);
        }
    }
    return SCORE_NONE;
}

// A score that makes trying the node's moves needless, or SCORE_NONE.
static int prune_node(SearchWorker *worker, SearchNode *node) {
    if (is_pv_node(node) || node->in_check || node->frame->excluded ||
        score_is_proven(node->alpha) || score_is_proven(node->beta))
        return SCORE_NONE;
    int score = reverse_futility_pruning(&worker->tuning, node);
    if (score == SCORE_NONE)
        score = razoring(worker, node);
    if (score == SCORE_NONE)
        score = null_move_pruning(worker, node);
    if (score == SCORE_NONE)
        score = probcut(worker, node);
    return score;
}

// The further the evaluation is below alpha, the less can a move afford. Zero in a usual node.
static int lag_behind_alpha(const Tuning *tuning, const SearchNode *node) {
    const int gap = node->in_check ? 0 : clamp_int(node->alpha - node->frame->eval, -400, 800);
    return gap - tuning->usual_lag;
}

enum { USUAL_NOISY_LOGIT = -2500, USUAL_QUIET_LOGIT = -3500 };

// A move that is likelier than usual gets a wider margin, and a less likely one a narrower.
static inline int credit(const Forecast *forecast, int usual_logit, int per_logit) {
    return per_logit * (forecast->logit - usual_logit) / LOGIT_UNIT;
}

static bool loses_more_than(const Position *position, Move move, Tactics tactics, int allowance) {
    // A piece that flees may stay on its attacker's line, which its landing does not show.
    const bool is_safe =
        tactics_landing(tactics) == LANDING_SAFE && tactics_flight(tactics) == FLIGHT_NONE;
    return !is_safe && !see_at_least(position, move, -max_int(allowance, 0));
}

// The logit below which a quiet move is not worth a look. It falls steeply with depth: a move that
// is pruned is never seen, while one that is reduced costs a deep node next to nothing.
static int least_logit(const Tuning *tuning, const SearchNode *node) {
    return tuning->least_logit - tuning->least_logit_per_depth * (node->depth - 1) -
           tuning->least_logit_principal * node->entry.was_pv +
           tuning->least_logit_cut_node * (node->type == NODE_CUT);
}

// Pruning at shallow depth: whether to pass over the move. `reduction` is in PLY_UNITs.
static bool prune_move(SearchWorker *worker, const SearchNode *node, Move move,
                       const Forecast *forecast, int reduction, MovePicker *picker) {
    // Until one move is seen not to lose, every move counts towards the proof of a loss.
    if (score_is_loss(node->best_score))
        return false;
    const Tuning *tuning = &worker->tuning;
    const Position *position = &worker->position;
    const int depth = node->depth;

    // Late move pruning (LMP, move count pruning).
    const int enough = tuning->move_count_base + tuning->move_count_per_depth * depth * depth / 16;
    if (node->move_count >= (node->improving ? enough : enough / 2))
        picker->skip_quiet = true;

    // History pruning. The quiet moves come best first, so a hopeless one speaks for the rest.
    const int shortfall = least_logit(tuning, node) - forecast->logit;
    if (shortfall > tuning->hopeless_margin && !forecast->is_noisy && move != node->frame->killer)
        picker->skip_quiet = true;
    if (shortfall > tuning->least_logit_noisy * forecast->is_noisy +
                        tuning->least_logit_check * forecast->gives_check)
        return true;

    // SEE pruning of captures and checks.
    const int lag = lag_behind_alpha(tuning, node);
    if (forecast->is_noisy || forecast->gives_check)
        return loses_more_than(
            position, move, forecast->tactics,
            tuning->noisy_exchange_margin * depth - lag +
                credit(forecast, USUAL_NOISY_LOGIT, tuning->noisy_exchange_per_logit));

    // Futility pruning.
    const int reduced = max_int(depth - reduction / PLY_UNIT, 0);
    const int hope = node->frame->eval + tuning->futility_base +
                     tuning->futility_per_depth * reduced +
                     credit(forecast, USUAL_QUIET_LOGIT, tuning->futility_per_logit);
    if (!node->in_check && reduced < 10 && hope <= node->alpha)
        return true;
    // SEE pruning of quiet moves.
    return loses_more_than(
        position, move, forecast->tactics,
        tuning->quiet_exchange_margin * reduced * reduced - lag +
            credit(forecast, USUAL_QUIET_LOGIT, tuning->quiet_exchange_per_logit));
}

// Extensions and reductions.

// Hindsight extension and reduction: the parent reduced its move without seeing this evaluation,
// which may call for more or less.
static inline int depth_in_hindsight(const Tuning *tuning, const SearchNode *node) {
    const StackFrame *before = &node->frame[-1];
    if (before->eval == SCORE_NONE || node->in_check || node->frame->excluded)
        return node->depth;
    const int their_loss = node->frame->eval + before->eval;
    if (before->reduction >= 3 && their_loss < tuning->hindsight_deeper)
        return node->depth + 1;
    return node->depth -
           (before->reduction >= 1 && node->depth >= 2 && their_loss > tuning->hindsight_shallower);
}

// Late move reductions (LMR), in PLY_UNITs: the later a move comes and the less likely it is to
// beat alpha, the less depth it gets.
static inline int reduction_for_move(const Tuning *tuning, const SearchNode *node,
                                     const Forecast *forecast) {
    const int doubt = clamp_int(-2 * LOGIT_UNIT - forecast->logit, -2500, 6000);
    const int per_doubt =
        forecast->is_noisy ? tuning->reduction_noisy_doubt_slope : tuning->reduction_doubt_slope;
    const int per_doubling = tuning->reduction_slope * log_sixteenths(node->move_count + 1) / 16 +
                             per_doubt * doubt / LOGIT_UNIT;
    return tuning->reduction_base + per_doubling * log_sixteenths(node->depth) / 16 +
           tuning->reduction_doubt * doubt / LOGIT_UNIT;
}

// The 256ths of a reduction that a deep node is spared: such nodes are few, and a move that one of
// them overlooks is overlooked near the root.
static inline int relief_for_depth(const Tuning *tuning, int depth) {
    enum { SHALLOW = 5, DEEP = 11 };
    return tuning->reduction_relief * (clamp_int(depth, SHALLOW, DEEP) - SHALLOW);
}

// Adds what the node calls for, and gives whole plies.
static inline int final_reduction(const SearchWorker *worker, const SearchNode *node,
                                  const Forecast *forecast, int reduction) {
    const Tuning *tuning = &worker->tuning;
    const TTEntry *entry = &node->entry;
    const bool tt_move_captures =
        entry->move && position_is_capture(&worker->position, entry->move);
    if (node->type == NODE_CUT)
        reduction += tuning->reduction_cut_node + tuning->reduction_no_hash_move * !entry->move;
    reduction += tuning->reduction_noisy_hash_move * tt_move_captures +
                 tuning->reduction_many_cuts * (node->frame[1].cutoffs > 2) -
                 tuning->reduction_noisy * forecast->is_noisy -
                 tuning->reduction_check * forecast->gives_check;
    if (entry->was_pv) {
        const int signs = (entry->depth >= node->depth) +
                          (entry->bound != BOUND_NONE && entry->score > node->alpha);
        reduction -= tuning->reduction_principal + tuning->reduction_promising * signs;
    }
    if (reduction <= 0)
        return 0;
    if (node->type == NODE_ALL)
        reduction += reduction / (node->depth + 1);
    return (reduction - reduction * relief_for_depth(tuning, node->depth) / 256) / PLY_UNIT;
}

// Drops let checks go on for ever, so a line may gain only so much: `share` sixteenths of the
// root's depth, and two plies.
static inline bool may_extend(const SearchWorker *worker, const SearchNode *node, int share) {
    return node->extensions < worker->root_depth * share / 16 + 2;
}

// Check extension, for the first few moves.
static inline int check_extension(const SearchWorker *worker, const SearchNode *node, Move move) {
    const Tuning *tuning = &worker->tuning;
    return node->move_count < tuning->check_extension_moves &&
           may_extend(worker, node, tuning->check_extension_share) &&
           see_at_least(&worker->position, move, tuning->check_extension_exchange);
}

// Mate threat extension. A deep node has room to find the defence without it.
static inline void extend_for_mate_threat(const SearchWorker *worker, SearchNode *node) {
    enum { DEEP = 10 };
    if (node->mate_threatens && node->depth < DEEP &&
        may_extend(worker, node, worker->tuning.singular_share)) {
        node->depth++;
        node->extensions++;
    }
}

static inline bool may_be_singular(const SearchWorker *worker, const SearchNode *node) {
    const TTEntry *entry = &node->entry;
    return node->depth >= worker->tuning.singular_depth && entry->bound & BOUND_LOWER &&
           entry->depth >= node->depth - 3 && !score_is_proven(entry->score) &&
           may_extend(worker, node, worker->tuning.singular_share);
}

// Singular extension: searches the other moves against a bar just under the TT move's score. If
// none reaches it, the TT move deserves more depth. If one beats beta too, *cut is the node's
// score.
static int singular_extension(SearchWorker *worker, const SearchNode *node, int *cut) {
    const Tuning *tuning = &worker->tuning;
    const int margin = tuning->singular_margin +
                       tuning->singular_margin_was_pv * (node->entry.was_pv && !is_pv_node(node));
    const int bar = node->entry.score - margin * node->depth / 16;
    node->frame->excluded = node->entry.move;
    const int others = search_node(worker, node->type == NODE_CUT ? NODE_CUT : NODE_ALL, node->ply,
                                   (node->depth - 1) / 2, bar - 1, bar);
    node->frame->excluded = NO_MOVE;

    // Double extension, multi-cut pruning and negative extension, in that order.
    if (others < bar)
        return 1 + (!is_pv_node(node) && others < bar - tuning->double_extension_margin);
    if (others >= node->beta && !is_pv_node(node) && !score_is_proven(others))
        *cut = others;
    return node->entry.score >= node->beta || node->type == NODE_CUT ? -1 : 0;
}

// Do deeper, do shallower: a reduced move that beat the best so far is searched again, the deeper
// the more it gained.
static inline int depth_for_gain(const Tuning *tuning, int depth, int gain) {
    return depth + (gain > tuning->deeper_margin + 4 * depth) - (gain < tuning->shallower_margin);
}

// The first move is searched in full. Later ones must first beat alpha with a null window, and
// most of them before that at a reduced depth.
static inline int search_move(SearchWorker *worker, const SearchNode *node, Move move,
                              int extension, int reduction) {
    const int ply = node->ply + 1;
    const int alpha = node->alpha;
    const bool is_first = node->move_count == 0;
    int depth = node->depth - 1 + extension;
    node->frame[1].extensions = node->extensions + max_int(extension, 0);

    Undo undo;
    worker_make(worker, node->ply, move, &undo);
    int score = SCORE_INFINITE;
    if (!is_first && node->depth >= 2) {
        const int reduced = clamp_int(depth - reduction, 1, depth);
        node->frame->reduction = depth - reduced;
        score = -search_node(worker, NODE_CUT, ply, reduced, -alpha - 1, -alpha);
        node->frame->reduction = 0;
        if (score > alpha && reduced < depth) {
            depth = depth_for_gain(&worker->tuning, depth, score - node->best_score);
            if (depth > reduced)
                score = -search_node(worker, child_type(node), ply, depth, -alpha - 1, -alpha);
        }
    } else if (!is_first || !is_pv_node(node)) {
        score = -search_node(worker, child_type(node), ply, depth, -alpha - 1, -alpha);
    }
    if (is_pv_node(node) && score > alpha)
        score = -search_node(worker, NODE_PV, ply, depth, -node->beta, -alpha);
    worker_unmake(worker, move, &undo);
    return score;
}

// The loop over the moves.

static inline void record_score(SearchNode *node, Move move, int score) {
    node->best_score = max_int(node->best_score, score);
    if (score <= node->alpha)
        return;
    node->alpha = score;
    node->best_move = move;
    if (is_pv_node(node))
        frame_update_pv(node->frame, move);
}

// The TT move needs no forecast. Returns a score only if the node was cut short, else SCORE_NONE.
static inline int search_tt_move(SearchWorker *worker, SearchNode *node) {
    const Move move = node->entry.move;
    int cut = SCORE_NONE;
    const int extension =
        may_be_singular(worker, node)
            ? singular_extension(worker, node, &cut)
            : position_gives_check(&worker->position, move) && check_extension(worker, node, move);
    if (cut != SCORE_NONE || worker->stopped)
        return cut;
    const int score = search_move(worker, node, move, extension, 0);
    if (!worker->stopped)
        record_score(node, move, score);
    node->move_count++;
    return SCORE_NONE;
}

static inline Outlook outlook_of(const SearchNode *node) {
    const StackFrame *frame = node->frame;
    return (Outlook){.depth = node->depth,
                     .traits = TRAIT_PV * is_pv_node(node) + TRAIT_CUT * (node->type == NODE_CUT) +
                               TRAIT_HAS_TT_MOVE * (node->entry.move != NO_MOVE) +
                               TRAIT_SINGULAR_SEARCH * (frame->excluded != NO_MOVE) +
                               TRAIT_WAS_PV * node->entry.was_pv +
                               TRAIT_IMPROVING * node->improving,
                     .gap = node->alpha - frame->eval,
                     .tt_gap = node->alpha - node->entry.score,
                     .tt_bound = node->entry.bound,
                     .last_move = frame[-1].move,
                     .killer = frame->killer};
}

// Each move is forecast, then pruned or searched, and its result teaches the histories.
static inline void search_other_moves(SearchWorker *worker, SearchNode *node, MovePicker *picker) {
    const Tuning *tuning = &worker->tuning;
    const Outlook outlook = outlook_of(node);
    worker_find_rows(worker, node->ply, outlook.gap, &picker->rows);
    picker->want_skipped = score_is_loss(node->best_score);
    for (Move move; node->alpha < node->beta && (move = move_picker_next(picker));) {
        if (move == node->frame->excluded)
            continue;
        Forecast forecast;
        history_forecast(&forecast, &picker->rows, &outlook, &worker->position, move,
                         node->move_count, node->frame[1].cutoffs);
        const int reduction = reduction_for_move(tuning, node, &forecast);
        if (!prune_move(worker, node, move, &forecast, reduction, picker)) {
            const bool extends = forecast.gives_check &&
                                 forecast.logit > tuning->check_extension_logit &&
                                 check_extension(worker, node, move);
            const int score = search_move(worker, node, move, extends,
                                          final_reduction(worker, node, &forecast, reduction));
            if (worker->stopped)
                return;
            history_learn(&forecast, tuning, node->depth, score > node->alpha,
                          worker_nodes(worker));
            record_score(node, move, score);
            picker->want_skipped = score_is_loss(node->best_score);
        }
        node->move_count++;
    }
}

// Returns a score only if the node was cut short, else SCORE_NONE.
static inline int move_loop(SearchWorker *worker, SearchNode *node) {
    MovePicker picker;
    move_picker_start(&picker, &worker->position, &worker->history, &worker->tuning,
                      node->entry.move, node->frame->killer);
    node->entry.move = picker.tt_move;
    if (picker.tt_move && move_picker_next(&picker) != node->frame->excluded) {
        const int cut = search_tt_move(worker, node);
        if (cut != SCORE_NONE || worker->stopped)
            return cut;
    }
    if (node->alpha < node->beta)
        search_other_moves(worker, node, &picker);
    return SCORE_NONE;
}

static inline void estimate_node(SearchNode *node) {
    const StackFrame *frame = node->frame;
    node->estimate = frame->eval;
    node->improving = false;
    if (node->in_check)
        return;
    if (!score_is_proven(node->entry.score) && tt_entry_cuts(&node->entry, frame->eval))
        node->estimate = node->entry.score;
    node->improving = frame[-2].eval == SCORE_NONE || frame->eval > frame[-2].eval;
}

// The search's score corrects the evaluation only if its bound points that way, and only if the
// difference is not simply a capture.
static void update_correction_history(SearchWorker *worker, const SearchNode *node) {
    const int error = node->best_score - node->frame->eval;
    if (node->in_check || score_is_proven(node->best_score) ||
        (node->best_move && movegen_is_noisy(&worker->position, node->best_move)) ||
        (error < 0 ? node->best_score >= node->beta : !node->best_move))
        return;
    corrections_update(worker_corrections(worker, node->frame), error, node->depth);
}

static inline void store_result(SearchWorker *worker, const SearchNode *node) {
    TTEntry entry = node->entry;
    // A node that refutes nothing may yet join the line of its parent.
    entry.was_pv |= !node->best_move && node->frame[-1].was_pv;
    entry.move = node->best_move;
    entry.score = node->best_score;
    entry.depth = node->depth;
    entry.bound = node->best_score >= node->beta ? BOUND_LOWER
                  : node->best_move              ? BOUND_EXACT
                                                 : BOUND_UPPER;
    tt_store(&worker->tt, position_key(&worker->position), node->ply, entry);
}

int search_node(SearchWorker *worker, NodeType type, int ply, int depth, int alpha, int beta) {
    const bool is_pv = type == NODE_PV;
    if (depth <= 0)
        return search_quiescence(worker, is_pv, ply, 0, alpha, beta);
    const Position *position = &worker->position;
    StackFrame *frame = stack_frame(&worker->stack, ply);
    frame->pv_length = 0;

    // Repetition and other terminal nodes: the rules may have ended the game on the way here.
    int score = terminal_by_path(worker, is_pv, ply, alpha, beta);
    if (score != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : score;

    // Mate distance pruning: no mate from here can beat one already found nearer the root.
    if (alpha >= score_win_in(ply + 1))
        return alpha;
    if (beta <= score_loss_in(ply))
        return beta;

    // Evaluating first gives the table's cache line time to arrive.
    SearchNode node;
    node.in_check = position_in_check(position);
    frame->eval = node.in_check ? SCORE_NONE : worker_evaluate(worker, frame);

    // TT cutoff. A PV node searches anyway, to have its line.
    const bool known = tt_probe(&worker->tt, position_key(position), ply, &node.entry);
    if (!is_pv && !frame->excluded && tt_entry_cuts(&node.entry, beta) &&
        (node.entry.depth >= depth || (score_is_win(node.entry.score) && node.entry.score >= beta)))
        return node.entry.score;

    // Mate in one, and declaration.
    if ((!known || is_pv) && (score = terminal_by_win(worker, ply)) != SCORE_NONE)
        return score;

    node.type = type;
    node.ply = ply;
    node.depth = depth;
    node.alpha = alpha;
    node.beta = beta;
    node.extensions = frame->extensions;
    node.frame = frame;
    node.mate_threatens = false;
    frame->was_pv = node.entry.was_pv |= is_pv;
    estimate_node(&node);
    node.depth = min_int(depth_in_hindsight(&worker->tuning, &node), MAX_DEPTH);
    frame[1].killer = NO_MOVE;
    frame[2].cutoffs = 0;
    if ((score = prune_node(worker, &node)) != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : score;
    extend_for_mate_threat(worker, &node);

    // Internal iterative reduction (IIR): without a TT move the order is poor. A shallower search
    // finds one for next time.
    if (type != NODE_ALL && node.depth >= 4 && !node.entry.move)
        node.depth--;

    node.move_count = 0;
    node.best_score = score_loss_in(ply);
    node.best_move = NO_MOVE;
    if ((score = move_loop(worker, &node)) != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : score;

    frame->cutoffs += node.best_score >= beta;
    if (node.best_move && !movegen_is_noisy(position, node.best_move))
        frame->killer = node.best_move;
    if (!frame->excluded) {
        update_correction_history(worker, &node);
        store_result(worker, &node);
    }
    return node.best_score;
}
