// One thread's engine, which labels positions and plays games within a number of nodes.
#pragma once

#include "engine/engine.h"
#include "train/labelled_game.h"

typedef struct {
    Engine *engine;
    SearchLimits limits;
    SearchObserver observer;
} Player;

// NULL if memory runs out. Borrows the weights.
Player *player_create(const Weights *weights, uint64_t soft_nodes, uint64_t nodes);
void player_destroy(Player *player);

void player_tune(Player *player, Tuning tuning);

SearchResult player_search(Player *player, const Game *game);

// Searches the game's present position, in which `played` was or will be the move.
Label player_label(Player *player, const Game *game, Move played);

// Plays from the record's start, and fills in the rest. The players may be one and the same.
// With `adjudicates`, the game ends once both have seen a decisive lead.
void player_play_game(Player *const players[COLOR_COUNT], bool adjudicates, LabelledGame *record);
