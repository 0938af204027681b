// The search, as its callers see it. It prints nothing and has no globals, so a process may run
// any number of searchers side by side.
#pragma once

#include "mate/mate.h"
#include "search/table.h"
#include "search/timing.h"
#include "search/tuning.h"
#include "shogi/game.h"

enum { MAX_THREADS = 1024 };

// How another thread steers a search. Starts as {0}.
typedef struct {
    atomic_bool stop;
    // While set, no clock runs. To start one, fill in the next two fields, then clear it.
    atomic_bool pondering;
    TimeControl times_at_hit[COLOR_COUNT];
    int64_t hit_at;
} SearchSignals;

// A root move with its score, and the play expected after it.
typedef struct {
    int score;
    int depth, selective_depth;
    int length;
    Move moves[MAX_PLY + 1];
} Line;

typedef struct {
    const Line *const *lines; // best first; none in a report of mere progress
    int line_count;
    bool is_final;
    uint64_t nodes;
    int64_t microseconds;
    int table_fullness;
} SearchReport;

// The most that a root move can be worth, short of a proven win.
typedef struct {
    Move move;
    int score;
} Ceiling;

// Zero means no limit, or none, in every field.
typedef struct {
    const Game *game;
    Rules rules;
    int draw_score; // for the side to move
    int line_count;
    const Move *only_moves; // legal ones; if given, nothing else is chosen, not even a declaration
    int only_move_count;
    const Ceiling *ceilings;
    int ceiling_count;
    const Line *recalled; // an earlier result here, which stands until the search is as deep

    int depth;
    uint64_t nodes;
    uint64_t soft_nodes; // checked only between iterations
    TimeControl time;
    int64_t network_delay;
    int64_t started_at; // by clock_milliseconds
    bool may_ponder;    // so that some later moves will come cheap
    bool on_one_thread;
    bool is_analysis; // goes on deepening after it has found a mate

    SearchSignals *signals;
    void (*report)(void *context, const SearchReport *report);
    void *context;
} SearchRequest;

typedef enum { CHOICE_MOVE, CHOICE_RESIGN, CHOICE_DECLARE } Choice;

typedef struct {
    Choice choice;
    Line line; // empty unless the choice is a move
    Move expected_reply;
    uint64_t nodes;
} SearchResult;

typedef struct Worker Worker;

// The caller owns the weights and the table, and may change those, the kernel and the tuning
// between searches.
typedef struct {
    const Weights *weights;
    Table *table;
    const Kernel *kernel;
    Tuning tuning;
    Worker *workers[MAX_THREADS];
    int thread_count;
    void *mate_table;
    MateSolver *mate_solver;
    int64_t stall;   // carried from search to search, less a millisecond each time
    bool was_mating; // the last search ended with a proven win
} Searcher;

// These two return false if memory runs out. A failed change leaves the old count.
bool searcher_init(Searcher *searcher, const Weights *weights, Table *table);
bool searcher_set_threads(Searcher *searcher, int count);
void searcher_destroy(Searcher *searcher);

// Maps all the threads' memory and the mate solver's, so that no clock runs while that is done.
void searcher_touch_memory(Searcher *searcher);

// After this, one thread searches exactly as a new searcher would.
void searcher_forget(Searcher *searcher);

// Works on the calling thread, and on others if there are more.
SearchResult searcher_run(Searcher *searcher, const SearchRequest *request);
