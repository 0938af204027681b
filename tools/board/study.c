// A record to walk through and edit.
#include "board/room.h"

#include "record/reader.h"
#include "record/start.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

void study_destroy(Study *study) {
    adviser_destroy(&study->adviser);
    game_tree_destroy(&study->tree);
    text_destroy(&study->source);
    text_destroy(&study->path);
}

// The move at that ply of the line on view, or the last one if there are not so many.
static NodeId node_at(const GameTree *tree, int64_t ply) {
    NodeId id = tree->current;
    while (game_tree_node(tree, id)->ply > ply || game_tree_node(tree, id)->kind > NODE_MOVE)
        id = game_tree_node(tree, id)->parent;
    return id;
}

static bool take_node(Room *room, Order *order, int64_t least_ply, NodeId *id) {
    const GameTree *tree = &room->study.tree;
    const int length = game_tree_node(tree, node_at(tree, INT32_MAX))->ply;
    int64_t ply;
    if (!order_take_number(order, least_ply, length, &ply))
        return false;
    *id = node_at(tree, ply);
    return true;
}

static void show(Room *room, NodeId id) {
    game_tree_show(&room->study.tree, id);
    adviser_forget(&room->study.adviser);
}

// Puts on view the line that passes through the node, at one of its plies.
static void choose_line(Room *room, NodeId id, int64_t ply) {
    GameTree *tree = &room->study.tree;
    while (game_tree_node(tree, id)->next)
        id = game_tree_node(tree, id)->next;
    tree->current = id;
    show(room, node_at(tree, ply));
    room_touch_line(room);
}

void study_begin(Room *room, Record *record) {
    Study *study = &room->study;
    reviewer_clear(room);
    game_tree_adopt(&study->tree, record);
    text_clear(&study->path);
    study->game_number = 1;
    study->has_more_games = study->needs_saving = false;
    choose_line(room, START_NODE, 0);
    room_enter(room, MODE_STUDY);
}

static void tell_of_fault(void *context, const Fault *fault) {
    Error warning;
    error_format(&warning, "%s:%zu: %s", fault->file, fault->line, fault->message);
    if (fault->severity == FAULT_WARNING)
        room_tell(context, warning.message);
}

bool study_read(Room *room, const char *name, StringView bytes, int64_t number, Error *error) {
    const ReadOptions options = {.listener = {tell_of_fault, room}};
    RecordReader *reader = record_reader_open_bytes(name, bytes, &options);
    Record record = {0};
    RecordStatus status = RECORD_READ;
    for (int64_t i = 0; i < number && status != RECORD_END; i++)
        status = record_reader_next(reader, &record, error);
    if (status == RECORD_END)
        room_refuse(error, "There are not so many games.");
    if (status == RECORD_READ) {
        Study *study = &room->study;
        study_begin(room, &record);
        study->game_number = number;
        study->has_more_games = record_reader_next(reader, &record, &(Error){0}) != RECORD_END;
        if (bytes.start != study->source.data)
            text_set(&study->source, bytes);
    }
    record_destroy(&record);
    record_reader_close(reader);
    return status == RECORD_READ;
}

// The words are what messages call the record.
bool study_open(Room *room, Order *order) {
    return study_read(room, word_rest(order->words).start, order->payload, 1, order->error);
}

bool study_turn_to(Room *room, Order *order) {
    const Text *source = &room->study.source;
    int64_t number;
    return order_take_number(order, 1, INT32_MAX, &number) &&
           study_read(room, "record", (StringView){text_string(source), source->length}, number,
                      order->error);
}

// The game or the problem that the owner sees, as it now stands.
bool study_copy_board(Room *room, Order *order) {
    Text bytes = {0};
    library_export(room, "game.kifu", &bytes);
    const bool ok =
        study_read(room, "game", (StringView){bytes.data, bytes.length}, 1, order->error);
    if (ok)
        show(room, node_at(&room->study.tree, INT32_MAX));
    text_destroy(&bytes);
    return ok;
}

// An SFEN, and then perhaps the word "rest", which gives the side not to move all other pieces.
bool study_set_up(Room *room, Order *order) {
    Position start;
    if (!sfen_read(&order->words, &start, order->error))
        return false;
    if (view_is(word_rest(order->words), "rest")) {
        start_give_rest(&start, color_other(start.side));
        if (!position_finish(&start, order->error))
            return false;
    }
    Record record = {0};
    record_reset(&record, &start);
    study_begin(room, &record);
    room->study.needs_saving = true;
    return true;
}

bool study_show(Room *room, Order *order) {
    NodeId id;
    if (!take_node(room, order, 0, &id))
        return false;
    show(room, id);
    return true;
}

// "FROM SHOWN MOVE...": plays the moves from one ply of the line, and shows another. Moves that the
// record lacks are added to it.
bool study_follow(Room *room, Order *order) {
    Record *record = &room->study.tree.record;
    NodeId id;
    int64_t shown;
    if (!take_node(room, order, 0, &id) || !order_take_number(order, 0, INT32_MAX, &shown))
        return false;
    Game game = {0};
    record_to_game(record, id, &game);
    const size_t from = game.length;
    Move move = NO_MOVE;
    do {
        move = notation_read_next(&game.position, game_last_move(&game), &order->words, NULL,
                                  order->error);
        if (move)
            game_play(&game, move);
    } while (move && word_peek(order->words).length > 0);

    const bool ok = move && (game.length <= MAX_GAME_PLIES ||
                             room_refuse(order->error, "That is out of range."));
    for (size_t ply = from; ok && ply < game.length; ply++) {
        const NodeId known = record_find_move(record, id, game.moves[ply]);
        room->study.needs_saving |= !known;
        id = known ? known : record_add_move(record, id, game.moves[ply]);
    }
    if (ok)
        choose_line(room, id, shown);
    game_destroy(&game);
    return ok;
}

bool study_comment(Room *room, Order *order) {
    Record *record = &room->study.tree.record;
    NodeId id;
    if (!take_node(room, order, 0, &id))
        return false;
    const bool had_one = record->nodes[id].comment != NULL;
    free(record->nodes[id].comment);
    record->nodes[id].comment = NULL;
    if (order->payload.length > 0)
        record_add_comment(record, id, order->payload);
    if (had_one != (order->payload.length > 0))
        room_touch_line(room);
    room->study.needs_saving = true;
    return true;
}

bool study_promote(Room *room, Order *order) {
    NodeId id;
    if (!take_node(room, order, 1, &id))
        return false;
    game_tree_promote(&room->study.tree, id);
    room->study.needs_saving = true;
    return true;
}

bool study_prune(Room *room, Order *order) {
    GameTree *tree = &room->study.tree;
    NodeId id;
    if (!take_node(room, order, 1, &id))
        return false;
    game_tree_prune(tree, id);
    choose_line(room, tree->shown, (int64_t)tree->game.length);
    room->study.needs_saving = true;
    return true;
}

void study_write(const Study *study, JsonWriter *json) {
    const GameTree *tree = &study->tree;
    const Node *node = game_tree_node(tree, tree->shown);
    json_begin_object(json, "study");
    json_write_string(json, "comment", node->comment ? node->comment : "");
    json_write_bool(json, "inVariation", node->nesting > 0);
    json_begin_array(json, "branches");
    for (NodeId id = node->next; id; id = game_tree_node(tree, id)->alternative)
        if (game_tree_node(tree, id)->kind == NODE_MOVE)
            web_write_move(json, NULL, &tree->game.position, game_tree_node(tree, id)->move,
                           game_tree_last_move(tree));
    json_end_array(json);
    json_write_int(json, "gameNumber", study->game_number);
    json_write_bool(json, "hasMoreGames", study->has_more_games);
    adviser_write(&study->adviser, &tree->game, json);
    reviewer_write_progress(&study->reviewer, json);
    json_end_object(json);
}
