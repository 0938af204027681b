// What a search thinks of each of many positions.
#pragma once

#include "book/table.h"
#include "eval/weights.h"

// Each entry of the table has one move, the search's best, with NO_MOVE where the game is over.
typedef struct {
    BookTable table;
    size_t searched; // the entries from here on are only asked for
    const Weights *weights;
    int64_t nodes, threads;
} Opinions;

void opinions_ask(Opinions *opinions, const Position *position);

// Searches all that were asked for. The results do not depend on the number of threads.
bool opinions_search(Opinions *opinions, Error *error);

// The position must have been asked for and searched.
BookMove opinions_get(const Opinions *opinions, const Position *position);
