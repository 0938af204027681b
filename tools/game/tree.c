#include "game/tree.h"

#include "os/memory.h"

#include <stdlib.h>

void game_tree_destroy(GameTree *tree) {
    record_destroy(&tree->record);
    game_destroy(&tree->game);
}

void game_tree_show(GameTree *tree, NodeId id) {
    tree->shown = id;
    record_to_game(&tree->record, id, &tree->game);
}

void game_tree_stand(GameTree *tree, NodeId id) {
    tree->current = id;
    game_tree_show(tree, id);
    tree->clock_start = min_int(tree->clock_start, (int)tree->game.length);
}

// Relies on every node being stored after its parent.
static void count_nesting(Record *record) {
    for (NodeId id = 1; id < record->node_count; id++) {
        const Node *parent = &record->nodes[record->nodes[id].parent];
        record->nodes[id].nesting = parent->nesting + (parent->next != id);
    }
}

static void unlink_node(Record *record, NodeId id) {
    NodeId *link = &record->nodes[record->nodes[id].parent].next;
    while (*link != id)
        link = &record->nodes[*link].alternative;
    *link = record->nodes[id].alternative;
}

static void make_main_line(Record *record, NodeId id) {
    Node *parent = &record->nodes[record->nodes[id].parent];
    if (parent->next == id)
        return;
    unlink_node(record, id);
    record->nodes[id].alternative = parent->next;
    parent->next = id;
    count_nesting(record);
}

void game_tree_promote(GameTree *tree, NodeId id) {
    for (; id != START_NODE; id = game_tree_node(tree, id)->parent)
        make_main_line(&tree->record, id);
}

void game_tree_prune(GameTree *tree, NodeId id) {
    Record *record = &tree->record;
    const NodeId parent = record->nodes[id].parent;
    unlink_node(record, id);
    NodeId *renumbered = memory_zeroed(record->node_count, sizeof(NodeId));
    NodeId count = 1;
    for (NodeId each = 1; each < record->node_count; each++) {
        Node *node = &record->nodes[each];
        if (each != id && (node->parent == START_NODE || renumbered[node->parent])) {
            renumbered[each] = count;
            record->nodes[count++] = *node;
        } else {
            free(node->comment);
            free(node->bookmark);
            free(node->evaluation);
        }
    }
    record->node_count = count;
    for (Node *node = record->nodes; node < record->nodes + count; node++) {
        node->parent = renumbered[node->parent];
        node->next = renumbered[node->next];
        node->alternative = renumbered[node->alternative];
    }
    free(renumbered);
    count_nesting(record);
    game_tree_stand(tree, parent);
}

static bool is_adjournment(const Node *node) {
    return node->kind == NODE_FINISH && outcome_result(node->finish) == RESULT_UNKNOWN;
}

NodeId game_tree_adjourn(GameTree *tree) {
    const Node *current = game_tree_node(tree, tree->current);
    if (current->kind > NODE_MOVE || is_adjournment(game_tree_node(tree, current->next)))
        return NO_NODE;
    const Outcome finish = {ENDING_ABORT, COLOR_COUNT};
    const NodeId id = record_add_finish(&tree->record, tree->current, finish);
    make_main_line(&tree->record, id);
    return id;
}

void game_tree_reopen(GameTree *tree, NodeId adjournment) {
    if (adjournment == NO_NODE)
        return;
    unlink_node(&tree->record, adjournment);
    tree->record.node_count--;
    count_nesting(&tree->record);
}

void game_tree_adopt(GameTree *tree, Record *record) {
    record_destroy(&tree->record);
    tree->record = *record;
    *record = (Record){0};
    record = &tree->record;

    const NodeId last_move = record_last_move(record);
    NodeId end = last_move;
    while (record->nodes[end].next)
        end = record->nodes[end].next;
    const Node *node = &record->nodes[end];
    const bool is_adjourned = is_adjournment(node) && node->parent == last_move;
    // A plain one would only become a variation of the next move, and saving puts it back.
    if (is_adjourned && node->finish.ending == ENDING_ABORT) {
        if (node->comment)
            record_add_comment(record, last_move, view_of(node->comment));
        unlink_node(record, end);
        count_nesting(record);
    }
    tree->clock_start = record->nodes[last_move].ply;
    game_tree_stand(tree, is_adjourned ? last_move : end);
}

void game_tree_play(GameTree *tree, Move move, int64_t milliseconds) {
    Record *record = &tree->record;
    const NodeId known = record_find_move(record, tree->shown, move);
    const NodeId id = known ? known : record_add_move(record, tree->shown, move);
    make_main_line(record, id);
    record->nodes[id].milliseconds = milliseconds;
    record->nodes[id].total_seconds = NO_TIME;
    tree->clock_start = min_int(tree->clock_start, (int)tree->game.length);
    tree->current = tree->shown = id;
    game_play(&tree->game, move);
}

void game_tree_end(GameTree *tree, Outcome finish) {
    NodeId id = game_tree_node(tree, tree->shown)->next;
    while (id && (game_tree_node(tree, id)->kind != NODE_FINISH ||
                  !outcome_equals(game_tree_node(tree, id)->finish, finish)))
        id = game_tree_node(tree, id)->alternative;
    id = id ? id : record_add_finish(&tree->record, tree->shown, finish);
    make_main_line(&tree->record, id);
    tree->current = tree->shown = id;
}

void game_tree_apply_rules(GameTree *tree, Rules rules) {
    const Outcome outcome = game_outcome(&tree->game, rules);
    if (outcome.ending != ENDING_NONE && !game_tree_is_over(tree))
        game_tree_end(tree, finish_of_outcome(outcome));
}

void game_tree_clocks(const GameTree *tree, const TimeControl controls[COLOR_COUNT],
                      GameClock clocks[COLOR_COUNT]) {
    for (Color color = BLACK; color <= WHITE; color++)
        clocks[color] = game_clock_start(&controls[color]);
    const Node *node = game_tree_node(tree, START_NODE);
    for (size_t ply = 0; ply < tree->game.length; ply++) {
        node = game_tree_node(tree, node->next);
        if (node->ply > tree->clock_start && time_control_is_set(&controls[node->turn]))
            game_clock_charge(&clocks[node->turn], max_int64(node->milliseconds, 0));
    }
}
