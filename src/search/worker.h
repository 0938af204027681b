// One thread's share of a search, and the steps that every kind of node takes. Private to this
// folder.
#pragma once

#include "search/correction.h"
#include "search/recurrence.h"
#include "search/search.h"

// How far back a node looks for its own board.
enum { LOOK_BACK = 16 };

enum { FRAMES_BEFORE_ROOT = 4 };

// The mate solver's part in a search.
typedef struct {
    Line line; // empty until a mate is proven
    uint64_t next_slice_at;
    bool is_settled; // there is none, or none shorter
} LongMate;

// What all threads of one search have in common.
typedef struct {
    const Searcher *searcher;
    const SearchRequest *request;
    Recurrences recurrences;
    Move root_moves[MAX_MOVES];
    int root_move_count, line_count, thread_count;
    int move_limit; // INT32_MAX for none
    atomic_bool halt;

    // Only the first thread touches these.
    int64_t started_microseconds, last_report, last_poll;
    bool clock_is_running;
    int64_t clock_started;
    TimePlan plan;
    int64_t stall; // as in Delays
    LongMate long_mate;
} Run;

// One ply of the line being searched.
typedef struct {
    int eval; // corrected; SCORE_NONE in check
    Move move, killer;
    Move excluded;      // left out, while testing whether it is the only good move
    QuietScores scores; // of `move`; `own` is NULL unless it is a quiet one of the main search
    int reduction;      // of `move`, in plies, while it is searched so
    int cuts;           // how many nodes at this ply failed high since their grandparent began
    int arrival;        // of `move`; BOARD_ARRIVALS for none
    int look_back;      // plies of known history, which a pass cuts off
    int extensions;     // plies gained on the way here
    int pv_length;
    Move pv[MAX_PLY + 1];
} Frame;

typedef struct {
    Move move;
    int ceiling;
    uint64_t nodes;
} RootMove;

struct Worker {
    Position position;
    Run *run;
    Table table; // a copy, which shares the clusters
    Tuning tuning;
    ImpasseRule impasse;
    int draw_scores[COLOR_COUNT];
    bool is_first, stopped;
    int root_depth, selective_depth;
    int no_pass_before_ply;
    _Atomic uint64_t nodes;
    uint64_t next_poll;

    // Both have room for the plies before the root: use frame_at and footprint_at.
    Frame frames[FRAMES_BEFORE_ROOT + MAX_PLY + 2];
    Footprint footprints[LOOK_BACK + MAX_PLY + 2];

    RootMove root_moves[MAX_MOVES]; // the first of them are those of `lines`
    Line lines[MAX_MOVES];
    int lines_found;
    Line earlier_lines[MAX_MOVES]; // as the last whole iteration left them

    bool must_forget;
    History history;
    Corrections corrections;
    Evaluator evaluator;
};

// Iterative deepening, until a limit or the halt. The results are in `lines`.
void worker_deepen(Worker *worker);

// Looks at the signals and limits, and sets `stopped` if the search must unwind.
void worker_poll(Worker *worker);

// Whether the first thread should not start another iteration.
bool run_is_done(Run *run, const Worker *worker, Confidence confidence);
void run_report(Run *run, const Worker *worker, bool is_final);
uint64_t run_nodes(const Run *run);

// The worker's lines, led by the solver's mate or the recalled line if that knows more. Returns
// how many.
int run_lines(const Run *run, const Worker *worker, const Line *lines[MAX_MOVES]);

// long_mate.c: the first thread calls the second of these as it searches.
void long_mate_start(Run *run);
void long_mate_seek(Run *run, const Worker *worker);

// A principal node has a full window and yields a line. The others test one bound: a cut node is
// expected to reach it, and an all node to fall short.
typedef enum { NODE_PRINCIPAL, NODE_CUT, NODE_ALL } NodeKind;

int search_node(Worker *worker, NodeKind kind, int ply, int depth, int alpha, int beta);
int search_captures(Worker *worker, bool is_principal, int ply, int depth, int alpha, int beta);

// How much to shorten the search of a late move, in 1/1024 of a ply, before any adjustments.
int late_move_reduction(const Tuning *tuning, int depth, int moves_tried);

static inline Frame *frame_at(Worker *worker, int ply) {
    return &worker->frames[FRAMES_BEFORE_ROOT + ply];
}

static inline Footprint *footprint_at(Worker *worker, int ply) {
    return &worker->footprints[LOOK_BACK + ply];
}

static inline uint64_t worker_nodes(const Worker *worker) {
    return atomic_load_explicit(&worker->nodes, memory_order_relaxed);
}

static inline QuietRows worker_rows(Worker *worker, int ply, Dangers dangers) {
    History *history = &worker->history;
    const Frame *frame = frame_at(worker, ply);
    return (QuietRows){history->quiet[worker->position.side],
                       history->replies[frame[-1].arrival],
                       history->follow_ups[frame[-2].arrival],
                       history->follow_ups[frame[-4].arrival],
                       history->prospects,
                       dangers};
}

static inline void worker_make(Worker *worker, int ply, Move move, Undo *undo) {
    Position *position = &worker->position;
    Frame *frame = frame_at(worker, ply);
    table_prefetch(&worker->table, position_key_after(position, move));
    frame->move = move;
    frame->arrival = arrival_on_board(position, move);
    frame[1].look_back = frame->look_back + 1;
    evaluator_push(&worker->evaluator, position, move);
    position_make(position, move, undo);
    *footprint_at(worker, ply + 1) = footprint_of(position, footprint_at(worker, ply - 1));

    const uint64_t nodes = worker_nodes(worker) + 1;
    atomic_store_explicit(&worker->nodes, nodes, memory_order_relaxed);
    if (UNLIKELY(nodes >= worker->next_poll))
        worker_poll(worker);
}

static inline void worker_unmake(Worker *worker, Move move, const Undo *undo) {
    position_unmake(&worker->position, move, undo);
    evaluator_pop(&worker->evaluator);
}

static inline Traits worker_traits(Worker *worker, const Frame *frame) {
    return corrections_find(&worker->corrections, &worker->position, frame[-1].move, frame[-2].move,
                            frame[-1].arrival * (BOARD_ARRIVALS + 1) + frame[-2].arrival);
}

// The evaluation, with what searches have shown of its errors.
static inline int worker_evaluate(Worker *worker, const Frame *frame) {
    const int eval = evaluator_score(&worker->evaluator, &worker->position);
    const int error = corrections_sum(worker_traits(worker, frame));
    return clamp_int(eval + error * worker->tuning.correction_weight / 8192, -EVAL_LIMIT,
                     EVAL_LIMIT);
}

// Makes this ply's line the move, followed by the next ply's line.
static inline void frame_extend_line(Frame *frame, Move move) {
    frame->pv[0] = move;
    for (int i = 0; i < frame[1].pv_length; i++)
        frame->pv[i + 1] = frame[1].pv[i];
    frame->pv_length = frame[1].pv_length + 1;
}
