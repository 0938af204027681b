// The state of one alpha-beta node, which its steps share. Private to this folder.
#pragma once

#include "search/picker.h"
#include "search/worker.h"

enum { PLY_UNIT = 1024, REMEMBERED_FAILURES = 32 };

typedef struct {
    NodeKind kind;
    int ply, depth, alpha, beta;
    Frame *frame;
    bool in_check;
    bool improving; // the evaluation is above the mover's last one
    Entry entry;
    int estimate; // the evaluation, or the table's score where that is known to be nearer the truth
    QuietRows rows;

    int moves_tried;
    int best_score;
    Move best_move;
    int failure_count;
    Move failures[REMEMBERED_FAILURES];
} Node;

// A move under consideration.
typedef struct {
    Move move;
    bool is_noisy, gives_check;
    QuietScores scores; // all NULL for a noisy move
    int history;
    int reduction; // in PLY_UNITs
} Candidate;

static inline bool node_is_principal(const Node *node) {
    return node->kind == NODE_PRINCIPAL;
}

// What a child searched to refute this node's move is expected to be.
static inline NodeKind node_child_kind(const Node *node) {
    return node->kind == NODE_CUT ? NODE_ALL : NODE_CUT;
}

// pruning.c: a score that makes trying the node's moves needless, or SCORE_NONE.
int prune_node(Worker *worker, Node *node);

// pruning.c: whether to pass over the move. May tell the picker to drop all quiet moves.
bool prune_move(Worker *worker, const Node *node, const Candidate *candidate, Picker *picker);

// learning.c: update the histories from a move with which the table cut a node off, from a node's
// evaluation, and from its result.
void learn_from_table(Worker *worker, int ply, int depth, Move move);
void learn_from_evaluation(const Worker *worker, const Node *node);
void learn_from_node(Worker *worker, const Node *node);
