// The search below depth zero: captures until the position is quiet, and every way out of check.
#include "search/exchange.h"
#include "search/picker.h"
#include "search/verdict.h"
#include "shogi/movegen.h"

// Captured pieces come back as drops, so capturing never runs dry by itself.
enum { RECAPTURES_ONLY_DEPTH = -5, MOVES_ALWAYS_TRIED = 2 };

typedef struct {
    bool is_principal;
    int ply, depth, alpha, beta;
    int best_score;
    Move best_move;
} Quiescence;

static inline bool capture_is_hopeless(Worker *worker, Quiescence *node, Move move, int tried) {
    const Position *position = &worker->position;
    const Frame *frame = frame_at(worker, node->ply);
    if (frame[-1].move && move_to(move) == move_to(frame[-1].move))
        return false;
    if (node->depth <= RECAPTURES_ONLY_DEPTH)
        return true;
    if (position_gives_check(position, move))
        return false;
    const int hope =
        frame->eval + worker->tuning.quiescence_futility + exchange_gain(position, move);
    if (hope > node->alpha)
        return tried >= MOVES_ALWAYS_TRIED ||
               !exchange_reaches(position, move,
                                 node->alpha - frame->eval - worker->tuning.quiescence_slack);
    node->best_score = max_int(node->best_score, hope);
    return true;
}

static inline void try_moves(Worker *worker, Quiescence *node, Picker *picker) {
    const Position *position = &worker->position;
    const bool in_check = position_in_check(position);
    int tried = 0;
    for (Move move; (move = picker_next(picker));) {
        if (!score_is_loss(node->best_score) &&
            (in_check ? !exchange_reaches(position, move, 0)
                      : capture_is_hopeless(worker, node, move, tried)))
            continue;
        tried++;

        Undo undo;
        worker_make(worker, node->ply, move, &undo);
        const int score = -search_captures(worker, node->is_principal, node->ply + 1,
                                           node->depth - 1, -node->beta, -node->alpha);
        worker_unmake(worker, move, &undo);
        if (worker->stopped)
            return;

        node->best_score = max_int(node->best_score, score);
        if (score > node->alpha) {
            node->alpha = score;
            node->best_move = move;
            if (node->is_principal)
                frame_extend_line(frame_at(worker, node->ply), move);
            if (score >= node->beta)
                return;
        }
        // One way out of check shows that it is not mate. The many interpositions can wait.
        picker->skip_quiet = !score_is_loss(node->best_score);
        picker->want_skipped = !picker->skip_quiet;
    }
}

int search_captures(Worker *worker, bool is_principal, int ply, int depth, int alpha, int beta) {
    const Position *position = &worker->position;
    Frame *frame = frame_at(worker, ply);
    frame->pv_length = 0;
    worker->selective_depth = max_int(worker->selective_depth, ply);
    int verdict = verdict_from_path(worker, is_principal, ply, alpha, beta);
    if (verdict != SCORE_NONE || worker->stopped)
        return worker->stopped ? 0 : verdict;

    // Evaluating first gives the table's cache line time to arrive.
    const bool in_check = position_in_check(position);
    frame->eval = in_check ? SCORE_NONE : worker_evaluate(worker, frame);

    Entry entry;
    const uint64_t key = position_key(position);
    const bool known = table_probe(&worker->table, key, ply, &entry);
    if (!is_principal && entry_decides(&entry, beta))
        return entry.score;

    Quiescence node = {is_principal, ply, depth, alpha, beta, score_loss_in(ply), NO_MOVE};
    Picker picker;
    QuietRows rows;
    if (in_check) {
        rows = worker_rows(worker, ply, (Dangers){0});
        picker_start(&picker, position, &worker->history, &worker->tuning, &rows, entry.move,
                     NO_MOVE);
    } else {
        node.best_score = frame->eval;
        if (!score_is_proven(entry.score) && entry_decides(&entry, node.best_score))
            node.best_score = entry.score;
        // The mover need not capture: standing still is enough.
        if (node.best_score >= beta)
            return node.best_score;

        verdict = !known || is_principal ? verdict_from_position(worker, ply) : SCORE_NONE;
        if (verdict != SCORE_NONE)
            return verdict;
        node.alpha = max_int(alpha, node.best_score);
        picker_start_captures(&picker, position, &worker->history, entry.move,
                              worker->tuning.quiescence_exchange);
    }

    try_moves(worker, &node, &picker);
    if (worker->stopped)
        return 0;
    const Bound bound = node.best_score >= beta ? BOUND_LOWER : BOUND_UPPER;
    table_store(&worker->table, key, ply,
                (Entry){node.best_move, node.best_score, 0, bound, entry.was_principal});
    return node.best_score;
}
