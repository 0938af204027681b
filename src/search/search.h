// The search, as its callers see it. It prints nothing and has no globals, so a process may run
// any number of searchers side by side.
#pragma once

#include "mate/mate.h"
#include "search/timeman.h"
#include "search/tt.h"
#include "search/tuning.h"
#include "shogi/game.h"

enum { MAX_THREADS = 1024 };

// How another thread steers a search. Starts as {0}.
typedef struct {
    atomic_bool stop;
    // While set, no clock runs. To start one, fill in the next two fields, then clear it.
    atomic_bool pondering;
    TimeLimits times_at_hit[COLOR_COUNT];
    int64_t hit_at;
} SearchSignals;

// A root move with its score, and the play expected after it.
typedef struct {
    int score;
    bool is_lower_bound; // the search ended before it knew how much better this move is
    int depth, seldepth;
    int length;
    Move moves[MAX_PLY + 1];
} PvLine;

typedef struct {
    const PvLine *const *lines; // best first; none in a report of mere progress
    int line_count;
    bool is_final;
    uint64_t nodes;
    int64_t microseconds;
    int hashfull;
} SearchReport;

// The most that a root move can be worth, short of a proven win.
typedef struct {
    Move move;
    int score;
} ScoreCap;

// What a "go" command says. Zero means no limit, or none, in every field.
typedef struct {
    int depth;
    uint64_t nodes;
    uint64_t soft_nodes; // checked only between iterations
    TimeLimits time;
    int64_t started_at; // when the clock began to run, by clock_milliseconds; 0 for now
    bool infinite;      // analysis, which goes on deepening after it has found a mate
    bool ends_at_hit;   // with the pondering
    const Move
        *search_moves; // legal ones; if given, nothing else is chosen, not even a declaration
    int search_move_count;
} SearchLimits;

static inline bool search_limits_allow(const SearchLimits *limits, Move move) {
    return !limits->search_moves ||
           moves_include(limits->search_moves, limits->search_move_count, move);
}

// How the caller follows and steers a search. Any field may be NULL.
typedef struct {
    SearchSignals *signals;
    void (*report)(void *context, const SearchReport *report); // called on the caller's thread
    // Called on any of the search's threads with each position that is evaluated, for training.
    void (*evaluated)(void *context, const Position *position);
    void *context;
} SearchObserver;

// All but the game may be left zero.
typedef struct {
    const Game *game;
    SearchLimits limits;
    SearchObserver observer;
    Rules rules;
    int draw_score; // for the side to move
    int multi_pv;
    int64_t network_delay;
    TimePace pace;
    bool may_ponder; // so that some later moves will come cheap
    bool on_one_thread;
    const ScoreCap *caps;
    int cap_count;
    const PvLine *recalled; // an earlier result here, which stands until the search is as deep
} SearchRequest;

typedef enum { CHOICE_MOVE, CHOICE_RESIGN, CHOICE_DECLARE } SearchChoice;

typedef struct {
    SearchChoice choice;
    PvLine line; // empty if there was no move to search
    Move ponder_move;
    uint64_t nodes;
} SearchResult;

typedef struct SearchThread SearchThread;

enum { MATE_TABLE_MEGABYTES = 6 };

// The thread pool. The caller owns the weights and the table, and may change those, the kernel and
// the tuning between searches.
typedef struct {
    const Weights *weights;
    TranspositionTable *tt;
    const Kernel *kernel;
    Tuning tuning;
    SearchThread *threads[MAX_THREADS];
    int thread_count;
    void *mate_table;
    MateSolver *mate_solver;
    int64_t stall;   // carried from search to search, less a millisecond each time
    bool was_mating; // the last search ended with a proven win
} Searcher;

// These two return false if memory runs out. A failed change leaves the old count.
bool searcher_init(Searcher *searcher, const Weights *weights, TranspositionTable *tt);
bool searcher_set_threads(Searcher *searcher, int count);
void searcher_destroy(Searcher *searcher);

// Maps all the threads' memory and the mate solver's, so that no clock runs while that is done.
void searcher_touch_memory(Searcher *searcher);

// After this, one thread searches exactly as a new searcher would.
void searcher_clear(Searcher *searcher);

// Works on the calling thread, and on others if there are more.
SearchResult searcher_run(Searcher *searcher, const SearchRequest *request);
