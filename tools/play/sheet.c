#include "play/sheet.h"

void sheet_destroy(Sheet *sheet) {
    record_destroy(&sheet->record);
    game_destroy(&sheet->game);
}

void sheet_show(Sheet *sheet, NodeId id) {
    sheet->shown = id;
    record_to_game(&sheet->record, id, &sheet->game);
}

void sheet_stand(Sheet *sheet, NodeId id) {
    sheet->live = id;
    sheet_show(sheet, id);
    sheet->clock_start = min_int(sheet->clock_start, (int)sheet->game.length);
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

NodeId sheet_adjourn(Sheet *sheet) {
    if (sheet_node(sheet, sheet->live)->kind > NODE_MOVE)
        return NO_NODE;
    const Finish finish = {FINISH_ABORT, COLOR_COUNT};
    const NodeId id = record_add_finish(&sheet->record, sheet->live, finish);
    make_main_line(&sheet->record, id);
    return id;
}

void sheet_reopen(Sheet *sheet, NodeId adjournment) {
    if (adjournment == NO_NODE)
        return;
    unlink_node(&sheet->record, adjournment);
    sheet->record.node_count--;
    count_nesting(&sheet->record);
}

void sheet_adopt(Sheet *sheet, Record *record) {
    record_destroy(&sheet->record);
    sheet->record = *record;
    *record = (Record){0};
    record = &sheet->record;

    const NodeId last_move = record_last_move(record);
    NodeId end = last_move;
    while (record->nodes[end].next)
        end = record->nodes[end].next;
    const Node *node = &record->nodes[end];
    if (node->kind == NODE_FINISH && node->parent == last_move &&
        finish_result(node->finish) == RESULT_UNKNOWN) {
        if (node->comment)
            record_add_comment(record, last_move, word_of(node->comment));
        unlink_node(record, end);
        count_nesting(record);
        end = last_move;
    }
    sheet->clock_start = record->nodes[last_move].ply;
    sheet_stand(sheet, end);
}

void sheet_play(Sheet *sheet, Move move, int64_t milliseconds) {
    Record *record = &sheet->record;
    const NodeId known = record_find_move(record, sheet->shown, move);
    const NodeId id = known ? known : record_add_move(record, sheet->shown, move);
    make_main_line(record, id);
    record->nodes[id].milliseconds = milliseconds;
    record->nodes[id].total_seconds = NO_TIME;
    sheet->clock_start = min_int(sheet->clock_start, (int)sheet->game.length);
    sheet->live = sheet->shown = id;
    game_play(&sheet->game, move);
}

void sheet_end(Sheet *sheet, Finish finish) {
    NodeId id = sheet_node(sheet, sheet->shown)->next;
    while (id && (sheet_node(sheet, id)->kind != NODE_FINISH ||
                  !finish_equals(sheet_node(sheet, id)->finish, finish)))
        id = sheet_node(sheet, id)->alternative;
    id = id ? id : record_add_finish(&sheet->record, sheet->shown, finish);
    make_main_line(&sheet->record, id);
    sheet->live = sheet->shown = id;
}

void sheet_apply_rules(Sheet *sheet, Rules rules) {
    const Outcome outcome = game_outcome(&sheet->game, rules);
    if (outcome.ending != ENDING_NONE && !sheet_is_over(sheet))
        sheet_end(sheet, finish_of_outcome(outcome));
}

void sheet_clocks(const Sheet *sheet, const TimeControl controls[COLOR_COUNT],
                  GameClock clocks[COLOR_COUNT]) {
    for (Color color = BLACK; color <= WHITE; color++)
        clocks[color] = game_clock_start(&controls[color]);
    const Node *node = sheet_node(sheet, START_NODE);
    for (size_t ply = 0; ply < sheet->game.length; ply++) {
        node = sheet_node(sheet, node->next);
        if (node->ply > sheet->clock_start && time_control_is_set(&controls[node->turn]))
            game_clock_charge(&clocks[node->turn], max_int64(node->milliseconds, 0));
    }
}
