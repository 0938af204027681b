// One thread's searcher, which labels positions and plays games within a number of nodes.
#pragma once

#include "search/search.h"
#include "train/labelled_game.h"

typedef struct {
    Searcher searcher;
    TranspositionTable table;
    uint64_t soft_nodes, nodes; // as in a SearchRequest
} Player;

// NULL if memory runs out. Borrows the weights.
Player *player_create(const Weights *weights, uint64_t soft_nodes, uint64_t nodes);
void player_destroy(Player *player);

// Searches the game's present position, in which `played` was or will be the move.
Label player_label(Player *player, const Game *game, Move played);

// Plays from the record's start, and fills in the rest. The players may be one and the same.
// With `adjudicates`, the game ends once both have seen a decisive lead.
void player_play_game(Player *const players[COLOR_COUNT], bool adjudicates, LabelledGame *record);
