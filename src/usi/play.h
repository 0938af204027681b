// What sets playing a game apart from analysis: the book, the levels, and learning.
#pragma once

#include "usi/engine.h"
#include "usi/go_command.h"

// Stands in for searcher_run. A move that the book or a level picks is searched too, briefly, so
// that its score and line are as true as any other's.
SearchResult play_search(Engine *engine, const GoCommand *go, SearchRequest request);

void play_end_game(Engine *engine, GameEnd end);
