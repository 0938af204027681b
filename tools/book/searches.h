// The best move and score in each of many positions, searched on several threads.
#pragma once

#include "book/table.h"
#include "eval/weights.h"

// Each entry of the table has one move, the search's best, with NO_MOVE where the game is over.
typedef struct {
    BookTable table;
    size_t searched; // the entries from here on are only asked for
    const Weights *weights;
    int64_t nodes, depth; // the limit of each search: one of them is 0
    int64_t threads;
} Searches;

void searches_ask(Searches *searches, const Position *position);

// Searches all that were asked for. The results do not depend on the number of threads.
bool searches_run(Searches *searches, Error *error);

// The position must have been asked for and searched.
BookMove searches_get(const Searches *searches, const Position *position);
