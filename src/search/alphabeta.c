// Principal variation search (PVS). search_node, at the end, lists the steps of a node. Above it
// come the pruning, the history updates, and the extensions and reductions.
#include "search/movepick.h"
#include "search/see.h"
#include "search/worker.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

enum { MAX_SEARCHED = 32 };

typedef struct {
    NodeType type;
    int ply, depth, alpha, beta;
    StackFrame *frame;
    bool in_check;
    bool improving; // the evaluation is above the mover's last one
    TTEntry entry;
    int estimate; // the evaluation, or the table's score where that is known to be nearer the truth
    HistoryRows rows;

    int move_count;
    int best_score;
    Move best_move;
    int searched_count;
    Move searched[MAX_SEARCHED];
} SearchNode;

// A move under consideration.
typedef struct {
    Move move;
    bool is_noisy, gives_check;
    HistoryEntries scores; // all NULL for a noisy move
    int history;
    int reduction; // in PLY_UNITs
} CandidateMove;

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
    const int margin = tuning->reverse_futility_margin * node->depth -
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
    frame[1].extensions = frame->extensions;
    position_make_null(&worker->position);
    *stack_key(&worker->stack, node->ply + 1) = repetition_key_of(&worker->position, NULL);
    const int score =
        -search_node(worker, NODE_ALL, node->ply + 1, depth, -node->beta, -node->alpha);
    position_unmake_null(&worker->position);
    return score;
}

// Null move pruning (NMP): if passing holds beta, some move will. With pieces to drop, zugzwang
// hardly exists.
static int null_move_pruning(SearchWorker *worker, const SearchNode *node) {
    const Tuning *tuning = &worker->tuning;
    if (node->depth < NULL_MOVE_DEPTH || node->estimate < node->beta || !node->frame[-1].move ||
        node->ply < worker->null_move_min_ply)
        return SCORE_NONE;
    const int reduction =
        (tuning->null_reduction + tuning->null_reduction_per_depth * node->depth) / PLY_UNIT +
        min_int((node->estimate - node->beta) / tuning->null_margin_per_reduction, 3);
    const int depth = node->depth - reduction;
    int score = search_null_move(worker, node, depth);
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
    node->frame[1].extensions = node->frame->extensions;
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

static bool loses_more_than(const Position *position, Move move, int allowance) {
    return !see_at_least(position, move, -max_int(allowance, 0));
}

// Pruning at shallow depth: whether to pass over the move.
static bool prune_move(SearchWorker *worker, const SearchNode *node, const CandidateMove *candidate,
                       MovePicker *picker) {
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

    const int lag = lag_behind_alpha(tuning, node);
    // SEE pruning of captures and checks.
    if (candidate->is_noisy || candidate->gives_check)
        return loses_more_than(position, candidate->move,
                               tuning->noisy_exchange_margin * depth - lag);

    // History pruning.
    if (candidate->history <
        tuning->history_prune_per_lag * lag - tuning->history_prune_per_depth * depth)
        return true;
    const int reduced = max_int(depth - candidate->reduction / PLY_UNIT, 0);
    // Futility pruning.
    if (!node->in_check && reduced < 10 &&
        node->frame->eval + tuning->futility_base + tuning->futility_per_depth * reduced <=
            node->alpha)
        return true;
    // SEE pruning of quiet moves.
    return loses_more_than(position, candidate->move,
                           tuning->quiet_exchange_margin * reduced * reduced - lag);
}

// History updates.

static void update_move_history(SearchWorker *worker, const SearchNode *node, Move move,
                                int bonus) {
    const Position *position = &worker->position;
    if (movegen_is_noisy(position, move))
        history_update(capture_history(&worker->history, position, move), bonus);
    else
        history_update_quiet(history_in_position(&node->rows, position, move), bonus);
}

static int stat_bonus(const Tuning *tuning, int per_depth, int depth) {
    return min_int(per_depth * depth - per_depth / 2, tuning->bonus_limit);
}

// A bonus for the best move, which becomes the killer move, and a malus for the others searched.
static void update_all_stats(SearchWorker *worker, const SearchNode *node) {
    const Tuning *tuning = &worker->tuning;
    const Position *position = &worker->position;
    const bool best_is_quiet = !movegen_is_noisy(position, node->best_move);
    if (best_is_quiet)
        node->frame->killer = node->best_move;
    update_move_history(worker, node, node->best_move,
                        stat_bonus(tuning, tuning->bonus_per_depth, node->depth));

    // That a capture was best says nothing against the quiet moves.
    const int penalty = stat_bonus(tuning, tuning->penalty_per_depth, node->depth);
    for (int i = 0; i < node->searched_count; i++)
        if (best_is_quiet || movegen_is_noisy(position, node->searched[i]))
            update_move_history(worker, node, node->searched[i], -penalty);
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

// A bonus for the quiet move of a TT cutoff.
static void update_history_from_tt(SearchWorker *worker, int ply, int depth, Move move) {
    const Position *position = &worker->position;
    if (!move || !legality_allows(position, move) || movegen_is_noisy(position, move))
        return;
    const HistoryRows rows = worker_rows(worker, ply, (Threats){0});
    history_update_main(history_in_position(&rows, position, move),
                        stat_bonus(&worker->tuning, worker->tuning.table_bonus_per_depth, depth));
}

// Static evaluation history: a quiet move that raised the evaluation is worth trying sooner.
static void update_history_from_eval(const SearchWorker *worker, const SearchNode *node) {
    const StackFrame *before = &node->frame[-1];
    if (!before->scores.butterfly || before->eval == SCORE_NONE || node->in_check ||
        node->frame->excluded)
        return;
    const Tuning *tuning = &worker->tuning;
    const int gain = clamp_int(tuning->gain_offset - node->frame->eval - before->eval, -300, 300);
    history_update(before->scores.butterfly, gain * tuning->gain_bonus / 16);
}

static void update_histories(SearchWorker *worker, const SearchNode *node) {
    const Tuning *tuning = &worker->tuning;
    const HistoryEntries before = node->frame[-1].scores;
    if (node->best_move)
        update_all_stats(worker, node);
    else if (before.butterfly && node->type != NODE_ALL && !node->frame->excluded)
        // Prior counter-move bonus: the move that led here was expected to be refuted, and was not.
        history_update_quiet(before, stat_bonus(tuning, tuning->surprise_per_depth, node->depth));
    if (!node->frame->excluded)
        update_correction_history(worker, node);
}

// Extensions and reductions.

// 16 * log2(n), on a straight line between powers of two. Integers keep every machine's tree the
// same.
static inline int log_sixteenths(int n) {
    const int whole = 31 - __builtin_clz((unsigned)n);
    return 16 * whole + ((16 * n >> whole) - 16);
}

int late_move_reduction(const Tuning *tuning, int depth, int move_count) {
    return tuning->reduction_base +
           tuning->reduction_slope * log_sixteenths(depth) * log_sixteenths(move_count + 1) / 256;
}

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

static inline CandidateMove candidate_of(SearchWorker *worker, const SearchNode *node, Move move) {
    const Position *position = &worker->position;
    const Tuning *tuning = &worker->tuning;
    CandidateMove candidate = {.move = move,
                               .is_noisy = movegen_is_noisy(position, move),
                               .gives_check = position_gives_check(position, move)};
    int merit;
    if (candidate.is_noisy) {
        candidate.history = *capture_history(&worker->history, position, move);
        merit =
            tuning->reduction_noisy_history * (candidate.history + tuning->noisy_history_offset);
    } else {
        candidate.scores = history_in_position(&node->rows, position, move);
        candidate.history = history_sum(candidate.scores);
        merit = tuning->reduction_history * candidate.history +
                tuning->reduction_setting * history_from_setting(candidate.scores);
    }
    candidate.reduction = late_move_reduction(tuning, node->depth, node->move_count) +
                          tuning->reduction_not_improving * !node->improving - merit / 1024;
    return candidate;
}

// Late move reductions (LMR), in whole plies.
static inline int final_reduction(SearchWorker *worker, const SearchNode *node,
                                  const CandidateMove *candidate) {
    const Position *position = &worker->position;
    const Tuning *tuning = &worker->tuning;
    const Move move = candidate->move;
    const Square enemy_king = position->kings[color_other(position->side)];
    const bool drops_near_king =
        move_is_drop(move) && attacks_king(enemy_king) & attacks_king(move_to(move));
    const bool tt_move_captures =
        node->entry.move && position_is_capture(position, node->entry.move);
    return (candidate->reduction + tuning->reduction_cut_node * (node->type == NODE_CUT) +
            tuning->reduction_noisy_hash_move * tt_move_captures +
            tuning->reduction_many_cuts * (node->frame[1].cutoffs > 2) -
            tuning->reduction_principal * node->entry.was_pv -
            tuning->reduction_noisy * candidate->is_noisy -
            tuning->reduction_check * candidate->gives_check -
            tuning->reduction_near_king * drops_near_king) /
           PLY_UNIT;
}

static inline bool may_be_singular(const SearchWorker *worker, const SearchNode *node, Move move) {
    const TTEntry *entry = &node->entry;
    return move == entry->move && node->depth >= worker->tuning.singular_depth &&
           entry->bound & BOUND_LOWER && entry->depth >= node->depth - 3 &&
           !score_is_proven(entry->score);
}

// Singular extension: searches the other moves against a bar just under the TT move's score. If
// none reaches it, the TT move deserves more depth. If one beats beta too, *cut is the node's
// score.
static int singular_extension(SearchWorker *worker, const SearchNode *node, int *cut) {
    const Tuning *tuning = &worker->tuning;
    const int bar = node->entry.score - tuning->singular_margin * node->depth / 16;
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

static inline int extension_for(SearchWorker *worker, const SearchNode *node,
                                const CandidateMove *candidate, int *cut) {
    // Drops let checks go on for ever, so a line may gain only so much.
    if (node->frame->extensions >= worker->root_depth / 2 + 2)
        return 0;
    if (may_be_singular(worker, node, candidate->move))
        return singular_extension(worker, node, cut);
    // Check extension.
    return candidate->gives_check && see_at_least(&worker->position, candidate->move,
                                                  worker->tuning.check_extension_exchange);
}

// Do deeper, do shallower: a reduced move that beat the best so far is searched again, the deeper
// the more it gained.
static inline int depth_for_gain(const Tuning *tuning, int depth, int gain) {
    return depth + (gain > tuning->deeper_margin + 4 * depth) - (gain < tuning->shallower_margin);
}

// The first move is searched in full. Later ones must first beat alpha with a null window, and
// most of them before that at a reduced depth.
static inline int search_move(SearchWorker *worker, const SearchNode *node,
                              const CandidateMove *candidate, int depth) {
    const int ply = node->ply + 1;
    const int alpha = node->alpha;
    const bool is_first = node->move_count == 0;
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
                score = -search_node(worker, child_type(node), ply, depth, -alpha - 1, -alpha);
        }
    } else if (!is_first || !is_pv_node(node)) {
        score = -search_node(worker, child_type(node), ply, depth, -alpha - 1, -alpha);
    }
    if (is_pv_node(node) && score > alpha)
        score = -search_node(worker, NODE_PV, ply, depth, -node->beta, -alpha);
    node->frame->scores.butterfly = NULL;
    worker_unmake(worker, candidate->move, &undo);
    return score;
}

static inline void record_score(SearchNode *node, Move move, int score) {
    node->best_score = max_int(node->best_score, score);
    if (score > node->alpha) {
        node->alpha = score;
        node->best_move = move;
        if (is_pv_node(node))
            frame_update_pv(node->frame, move);
    } else if (node->searched_count < MAX_SEARCHED) {
        node->searched[node->searched_count++] = move;
    }
}

// Returns a score only if the node was cut short, else SCORE_NONE.
static inline int move_loop(SearchWorker *worker, SearchNode *node) {
    StackFrame *frame = node->frame;
    MovePicker picker;
    move_picker_start(&picker, &worker->position, &worker->history, &worker->tuning, &node->rows,
                      node->entry.move, frame->killer);
    node->entry.move = picker.tt_move;

    for (Move move; node->alpha < node->beta && (move = move_picker_next(&picker));) {
        if (move == frame->excluded)
            continue;
        const CandidateMove candidate = candidate_of(worker, node, move);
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
        node->move_count++;
    }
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

static inline void store_result(SearchWorker *worker, const SearchNode *node) {
    TTEntry entry = node->entry;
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
        (node.entry.depth >= depth ||
         (score_is_win(node.entry.score) && node.entry.score >= beta))) {
        if (node.entry.score >= beta)
            update_history_from_tt(worker, ply, depth, node.entry.move);
        return node.entry.score;
    }

    // Mate in one, and declaration.
    if ((!known || is_pv) && (score = terminal_by_win(worker, ply)) != SCORE_NONE)
        return score;

    node.type = type;
    node.ply = ply;
    node.depth = depth;
    node.alpha = alpha;
    node.beta = beta;
    node.frame = frame;
    node.entry.was_pv |= is_pv;
    estimate_node(&node);
    update_history_from_eval(worker, &node);
    node.depth = min_int(depth_in_hindsight(&worker->tuning, &node), MAX_DEPTH);
    frame[1].killer = NO_MOVE;
    frame[2].cutoffs = 0;
    if ((score = prune_node(worker, &node)) != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : score;

    // Internal iterative reduction (IIR): without a TT move the order is poor. A shallower search
    // finds one for next time.
    if (type != NODE_ALL && node.depth >= 4 && !node.entry.move)
        node.depth--;

    node.rows = worker_rows(worker, ply, threats_find(position));
    node.move_count = node.searched_count = 0;
    node.best_score = score_loss_in(ply);
    node.best_move = NO_MOVE;
    if ((score = move_loop(worker, &node)) != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : score;

    frame->cutoffs += node.best_score >= beta;
    update_histories(worker, &node);
    if (!frame->excluded)
        store_result(worker, &node);
    return node.best_score;
}
