// The search manager: what the main thread does besides searching. It watches the signals, the
// limits and the clock, sends the reports, and gives the df-pn mate solver its share of the time.
#pragma once

#include "search/root.h"

// The mate solver's part in a search.
typedef struct {
    PvLine line; // empty until a mate is proven
    uint64_t next_slice_at;
    bool is_settled; // there is none, or none shorter
} RootMate;

struct SearchManager {
    const Searcher *searcher;
    const SearchRequest *request;
    int thread_count;
    atomic_bool halt; // the only field that changes and that helper threads read

    int64_t started_microseconds, last_report, last_poll;
    bool clock_is_running;
    int64_t clock_started;
    TimePlan plan;
    int64_t stall; // as in TimeDelays
    RootMate mate;
};

void manager_start(SearchManager *manager, const Searcher *searcher, const SearchRequest *request);

// Of all threads.
uint64_t manager_nodes(const SearchManager *manager);

// Whether the main thread should not start another iteration.
bool manager_is_done(SearchManager *manager, IterationStats stats);

// Runs the mate solver, if its turn has come.
void manager_seek_mate(SearchManager *manager);

// The root's best line, or the solver's mate or the recalled line if that knows more.
const PvLine *manager_best_line(const SearchManager *manager, const Root *root);

void manager_report(SearchManager *manager, const Root *root, bool is_final);
