// The root: iterative deepening, aspiration windows, and one pass for each MultiPV line.
#pragma once

#include "search/search.h"
#include "search/worker.h"

typedef struct {
    Move move;
    int cap;   // as in a ScoreCap; a loss if the move loses by perpetual check
    int score; // if it has a line; in the search's unit, as is the cap
    uint64_t nodes;
} RootMove;

typedef struct {
    RootMove moves[MAX_MOVES]; // a thread keeps those of its lines first
    int count;
    int multi_pv;
    bool searches_all; // even the non-promotions that are never better
} RootMoves;

typedef struct {
    RootMoves list;
    PvLine lines[MAX_MOVES]; // best first
    int line_count;
    PvLine earlier_lines[MAX_MOVES]; // as the last whole iteration left them
    int expected_scores[MAX_MOVES];  // of each line
} Root;

struct SearchThread {
    bool has_histories; // else it clears them when it next starts
    Root root;
    SearchWorker worker;
};

// The request's position must have a legal move.
void root_list_moves(RootMoves *list, const Searcher *searcher, const SearchRequest *request);

// Searches until `last_depth`, or until the manager says to stop. The results are in `lines`.
void root_deepen(Root *root, SearchWorker *worker, const RootMoves *list, int last_depth);
