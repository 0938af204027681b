// What one thread needs to search a node, and the steps that every type of node takes.
#pragma once

#include "search/correction.h"
#include "search/eval_cache.h"
#include "search/search.h"
#include "search/stack.h"
#include "search/terminal.h"
#include "search/tt.h"
#include "search/tuning.h"

enum { PLY_UNIT = 1024 };

typedef struct SearchManager SearchManager;

struct SearchWorker {
    Position position;
    TranspositionTable tt; // a copy, which shares the clusters
    Tuning tuning;
    TerminalRules rules;
    int root_depth, seldepth;
    int null_move_min_ply;

    _Atomic uint64_t nodes;
    uint64_t next_poll;
    bool stopped;
    bool is_main;
    SearchManager *manager;
    SearchObserver observer;

    SearchStack stack;
    MoveHistory history;
    CorrectionHistory corrections;
    EvalCache eval_cache;
    Evaluator evaluator;
};

// Looks at the signals and limits, and sets `stopped` if the search must unwind.
void worker_poll(SearchWorker *worker);

// A PV node has a full window and yields a line. The others test one bound: a cut node is
// expected to reach it, and an all node to fall short.
typedef enum { NODE_PV, NODE_CUT, NODE_ALL } NodeType;

int search_node(SearchWorker *worker, NodeType type, int ply, int depth, int alpha, int beta);
int search_quiescence(SearchWorker *worker, bool is_pv, int ply, int depth, int alpha, int beta);

// 16 * log2(n), on a straight line between powers of two. Integers keep every machine's tree the
// same.
static inline int log_sixteenths(int n) {
    const int whole = 31 - __builtin_clz((unsigned)n);
    return 16 * whole + ((16 * n >> whole) - 16);
}

static inline uint64_t worker_nodes(const SearchWorker *worker) {
    return atomic_load_explicit(&worker->nodes, memory_order_relaxed);
}

static inline void worker_find_rows(SearchWorker *worker, int ply, int gap, HistoryRows *rows) {
    const StackFrame *frame = stack_frame(&worker->stack, ply);
    const int earlier[] = {frame[-1].piece_to, frame[-2].piece_to};
    history_find_rows(rows, &worker->history, &worker->position, earlier, gap);
}

static inline void worker_make(SearchWorker *worker, int ply, Move move, Undo *undo) {
    Position *position = &worker->position;
    StackFrame *frame = stack_frame(&worker->stack, ply);
    const uint64_t key = position_key_after(position, move);
    tt_prefetch(&worker->tt, key);
    __builtin_prefetch(eval_cache_slot(&worker->eval_cache, key));
    frame->move = move;
    frame->piece_to = piece_to_on_board(position, move);
    frame[1].plies_from_null = frame->plies_from_null + 1;
    evaluator_push(&worker->evaluator, position, move);
    position_make(position, move, undo);
    *stack_key(&worker->stack, ply + 1) =
        repetition_key_of(position, stack_key(&worker->stack, ply - 1));

    const uint64_t nodes = worker_nodes(worker) + 1;
    atomic_store_explicit(&worker->nodes, nodes, memory_order_relaxed);
    if (UNLIKELY(nodes >= worker->next_poll))
        worker_poll(worker);
}

static inline void worker_unmake(SearchWorker *worker, Move move, const Undo *undo) {
    position_unmake(&worker->position, move, undo);
    evaluator_pop(&worker->evaluator);
}

static inline CorrectionEntries worker_corrections(SearchWorker *worker, const StackFrame *frame) {
    return corrections_find(&worker->corrections, &worker->position, frame[-1].move, frame[-2].move,
                            frame[-1].piece_to * (BOARD_PIECE_TO_COUNT + 1) + frame[-2].piece_to);
}

// The static evaluation, adjusted by the correction history.
static inline int worker_evaluate(SearchWorker *worker, const StackFrame *frame) {
    if (UNLIKELY(worker->observer.evaluated))
        worker->observer.evaluated(worker->observer.context, &worker->position);
    const uint64_t key = position_key(&worker->position);
    int eval;
    if (!eval_cache_probe(&worker->eval_cache, key, &eval)) {
        eval = evaluator_score(&worker->evaluator, &worker->position);
        eval_cache_store(&worker->eval_cache, key, eval);
    }
    const int error = corrections_sum(worker_corrections(worker, frame));
    return clamp_int(eval + error * worker->tuning.correction_weight / 8192, -EVAL_LIMIT,
                     EVAL_LIMIT);
}
