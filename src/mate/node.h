// One position on the line being searched: its moves, and what their values add up to.
#pragma once

#include "mate/problem.h"
#include "mate/table.h"
#include "mate/trail.h"

typedef struct {
    Value value;
    Key key;
    Move move;
    // Moves that take this one's place in turn once it has failed, being unlikely to do better:
    // bit 0 for the same move without promotion, bit N for a drop of type N on the same square.
    uint8_t waiting;
} Child;

// What a node needs to know of its surroundings.
typedef struct {
    const Problem *problem;
    ProofTable *table;
    Position position;
    Trail trail; // ends with the node in hand
} Scene;

typedef struct {
    Key key;
    int limit; // plies left to mate in, or PLIES_ANY
    Square interposed;
    bool attacking;
    Value value;     // open until the moves settle it
    Value lost;      // what the moves that have failed add up to
    Child *children; // those still open; there must be room for MAX_MOVES
    int count;
} Node;

// The limit for the position after the move.
static inline int node_limit_after(const Node *node, Move move) {
    return node->limit == PLIES_ANY ? PLIES_ANY : node->limit + (move & MOVE_FREE ? 1 : -1);
}

// Lists the moves and values them, which may settle the node. The fields up to `value` must be set,
// that one to what was known before.
void node_open(Node *node, Scene *scene);

// Takes account of a child's new value. May settle the node, and may reorder the children.
void node_absorb(Node *node, Scene *scene, int index);
