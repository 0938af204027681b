// Quiescence search (qsearch), below depth zero: captures until the position is quiet, every way
// out of check, and at first a few checks by drop.
#include "search/movepick.h"
#include "search/see.h"
#include "search/worker.h"
#include "shogi/movegen.h"

// Captured pieces come back as drops, so capturing never runs dry by itself.
enum { RECAPTURES_ONLY_DEPTH = -5, MOVES_ALWAYS_TRIED = 2, MOST_DROP_CHECKS = 2 };

typedef struct {
    bool is_pv;
    int ply, depth, alpha, beta;
    int best_score;
    Move best_move;
} QuiescenceNode;

static inline bool prune_capture(SearchWorker *worker, QuiescenceNode *node, Move move, int tried) {
    const Position *position = &worker->position;
    const StackFrame *frame = stack_frame(&worker->stack, node->ply);
    if (frame[-1].move && move_to(move) == move_to(frame[-1].move))
        return false;
    if (node->depth <= RECAPTURES_ONLY_DEPTH)
        return true;
    if (position_gives_check(position, move))
        return false;
    // Futility (delta) pruning, move count pruning and SEE pruning.
    const int hope = frame->eval + worker->tuning.quiescence_futility + see_gain(position, move);
    if (hope > node->alpha)
        return tried >= MOVES_ALWAYS_TRIED ||
               !see_at_least(position, move,
                             node->alpha - frame->eval - worker->tuning.quiescence_slack);
    node->best_score = max_int(node->best_score, hope);
    return true;
}

// Returns whether the node goes on.
static inline bool search_move(SearchWorker *worker, QuiescenceNode *node, Move move) {
    Undo undo;
    worker_make(worker, node->ply, move, &undo);
    const int score = -search_quiescence(worker, node->is_pv, node->ply + 1, node->depth - 1,
                                         -node->beta, -node->alpha);
    worker_unmake(worker, move, &undo);
    if (worker->stopped)
        return false;

    node->best_score = max_int(node->best_score, score);
    if (score > node->alpha) {
        node->alpha = score;
        node->best_move = move;
        if (node->is_pv)
            frame_update_pv(stack_frame(&worker->stack, node->ply), move);
    }
    return score < node->beta;
}

static inline void capture_loop(SearchWorker *worker, QuiescenceNode *node, MovePicker *picker) {
    const Position *position = &worker->position;
    const bool in_check = position_in_check(position);
    int tried = 0;
    for (Move move; (move = move_picker_next(picker));) {
        if (!score_is_loss(node->best_score) &&
            (in_check ? !see_at_least(position, move, 0)
                      : prune_capture(worker, node, move, tried)))
            continue;
        tried++;
        if (!search_move(worker, node, move))
            return;
        // One way out of check shows that it is not mate. The many interpositions can wait.
        picker->skip_quiet = !score_is_loss(node->best_score);
        picker->want_skipped = !picker->skip_quiet;
    }
}

// Checks in quiescence: only drops that lose nothing and cannot be blocked, which start most mates.
static inline void drop_check_loop(SearchWorker *worker, QuiescenceNode *node) {
    const Position *position = &worker->position;
    const Color them = color_other(position->side);
    int tried = 0;
    for (PieceType type = GOLD; type > PAWN; type--) {
        if (!hand_count(position->hands[position->side], type))
            continue;
        const Bitboard checking = attack_tables.nearby[piece_of(them, type)][position->kings[them]];
        FOR_EACH_SQUARE (to, checking & ~position_occupied(position)) {
            const Move move = move_drop(type, to);
            if (see_at_least(position, move, 0) &&
                (!search_move(worker, node, move) || ++tried == MOST_DROP_CHECKS))
                return;
        }
    }
}

int search_quiescence(SearchWorker *worker, bool is_pv, int ply, int depth, int alpha, int beta) {
    const Position *position = &worker->position;
    StackFrame *frame = stack_frame(&worker->stack, ply);
    frame->pv_length = 0;
    worker->seldepth = max_int(worker->seldepth, ply);
    int terminal = terminal_by_path(worker, is_pv, ply, alpha, beta);
    if (terminal != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : terminal;

    // Evaluating first gives the table's cache line time to arrive.
    const bool in_check = position_in_check(position);
    frame->eval = in_check ? SCORE_NONE : worker_evaluate(worker, frame);

    TTEntry entry;
    const uint64_t key = position_key(position);
    const bool known = tt_probe(&worker->tt, key, ply, &entry);
    if (!is_pv && tt_entry_cuts(&entry, beta))
        return entry.score;

    QuiescenceNode node = {is_pv, ply, depth, alpha, beta, score_loss_in(ply), NO_MOVE};
    MovePicker picker;
    if (in_check) {
        worker_find_rows(worker, ply, 0, &picker.rows);
        move_picker_start(&picker, position, &worker->history, &worker->tuning, entry.move,
                          NO_MOVE);
    } else {
        node.best_score = frame->eval;
        if (!score_is_proven(entry.score) && tt_entry_cuts(&entry, node.best_score))
            node.best_score = entry.score;
        // Stand pat: the mover need not capture.
        if (node.best_score >= beta)
            return node.best_score;

        terminal = !known || is_pv ? terminal_by_win(worker, ply) : SCORE_NONE;
        if (terminal != SCORE_NONE)
            return terminal;
        node.alpha = max_int(alpha, node.best_score);
        move_picker_start_captures(&picker, position, &worker->history, entry.move,
                                   worker->tuning.quiescence_exchange);
    }

    capture_loop(worker, &node, &picker);
    if (depth == 0 && !in_check && node.best_score < beta && !worker->stopped &&
        frame->eval + worker->tuning.quiescence_check_margin > alpha)
        drop_check_loop(worker, &node);
    if (worker->stopped)
        return 0;
    const Bound bound = node.best_score >= beta ? BOUND_LOWER : BOUND_UPPER;
    tt_store(&worker->tt, key, ply,
             (TTEntry){node.best_move, node.best_score, 0, bound, entry.was_pv});
    return node.best_score;
}
