// A record whose main line is the game being played. Moves that were taken back stay in it, to be
// redone, until another move makes a variation of them.
#pragma once

#include "client/game_clock.h"
#include "record/record.h"

// Starts as {0}; sheet_adopt then fills it, any number of times.
typedef struct {
    Record record;
    NodeId current;  // where play stands: a finish once the game is over
    NodeId shown;    // differs while the user looks through the game
    Game game;       // up to `shown`
    int clock_start; // the ply after which moves are charged to the clocks
} GameTree;

void game_tree_destroy(GameTree *tree);

// Takes the record over, and stands at its end. An adjournment there does not end the game.
void game_tree_adopt(GameTree *tree, Record *record);

// To any node, though clocks are known only on the main line.
void game_tree_show(GameTree *tree, NodeId id);
void game_tree_stand(GameTree *tree, NodeId id);

// Both go on from the position shown, which must not be over.
void game_tree_play(GameTree *tree, Move move, int64_t milliseconds);
void game_tree_end(GameTree *tree, Outcome finish);

// Ends the game if the position shown does so by itself.
void game_tree_apply_rules(GameTree *tree, Rules rules);

// Makes the line through the node the main line.
void game_tree_promote(GameTree *tree, NodeId id);

// Removes a node, other than the start, with all that follows it, and stands at its parent. Later
// nodes get new numbers.
void game_tree_prune(GameTree *tree, NodeId id);

// Between these two calls the main line stops where play stands, as a saved game should.
NodeId game_tree_adjourn(GameTree *tree);
void game_tree_reopen(GameTree *tree, NodeId adjournment);

// As they stood when the position shown arose.
void game_tree_clocks(const GameTree *tree, const TimeControl controls[COLOR_COUNT],
                      GameClock clocks[COLOR_COUNT]);

static inline const Node *game_tree_node(const GameTree *tree, NodeId id) {
    return &tree->record.nodes[id];
}

static inline bool game_tree_is_over(const GameTree *tree) {
    return tree->record.nodes[tree->shown].kind > NODE_MOVE;
}

static inline bool game_tree_is_browsed(const GameTree *tree) {
    return tree->shown != tree->current;
}

static inline Move game_tree_last_move(const GameTree *tree) {
    return game_last_move(&tree->game);
}

// A game from an SFEN goes on counting from that SFEN's number.
static inline int game_tree_move_number(const GameTree *tree, size_t ply) {
    return tree->record.start.move_number - 1 + (int)ply;
}
