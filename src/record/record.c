#include "record/record.h"

#include "os/memory.h"

#include <string.h>

static void drop_notes(Node *node) {
    if (!node->comment && !node->bookmark && !node->evaluation)
        return;
    memory_free(node->comment);
    memory_free(node->bookmark);
    memory_free(node->evaluation);
    node->comment = node->bookmark = NULL;
    node->evaluation = NULL;
}

void record_drop_headers(Record *record) {
    for (size_t i = 0; i < record->header_count; i++) {
        memory_free(record->headers[i].key);
        memory_free(record->headers[i].value);
    }
    record->header_count = 0;
}

void record_drop_comments(Record *record) {
    for (size_t i = 0; i < record->node_count; i++)
        drop_notes(&record->nodes[i]);
}

void record_drop_times(Record *record) {
    for (size_t i = 0; i < record->node_count; i++)
        record->nodes[i].milliseconds = record->nodes[i].total_seconds = NO_TIME;
}

void record_drop_variations(Record *record) {
    // A node always comes after its parent, so the main line can close up in place.
    NodeId kept = 0;
    for (size_t i = 0; i < record->node_count; i++) {
        Node node = record->nodes[i];
        if (node.nesting > 0) {
            drop_notes(&node);
            continue;
        }
        node.parent = kept > 0 ? kept - 1 : START_NODE;
        node.next = node.next ? kept + 1 : NO_NODE;
        node.alternative = NO_NODE;
        record->nodes[kept++] = node;
    }
    record->node_count = kept;
}

void record_destroy(Record *record) {
    record_drop_headers(record);
    record_drop_comments(record);
    memory_free(record->headers);
    memory_free(record->nodes);
    *record = (Record){0};
}

void record_reset(Record *record, const Position *start) {
    record_drop_headers(record);
    record_drop_comments(record);
    record->start = *start;
    record->nodes = memory_grow(record->nodes, &record->node_capacity, 1, sizeof(Node));
    record->nodes[START_NODE] =
        (Node){.finish = NO_OUTCOME, .milliseconds = NO_TIME, .total_seconds = NO_TIME};
    record->node_count = 1;
}

void record_from_game(Record *record, const Game *game) {
    record_reset(record, &game->start);
    for (size_t i = 0; i < game->length; i++)
        record_add_move(record, (NodeId)i, game->moves[i]);
}

void record_to_game(const Record *record, NodeId id, Game *game) {
    while (record->nodes[id].kind > NODE_MOVE)
        id = record->nodes[id].parent;
    const size_t length = (size_t)record->nodes[id].ply;
    Move *moves = memory_zeroed(length, sizeof(Move));
    for (size_t i = length; i-- > 0; id = record->nodes[id].parent)
        moves[i] = record->nodes[id].move;
    game_reset(game, &record->start);
    for (size_t i = 0; i < length; i++)
        game_play(game, moves[i]);
    memory_free(moves);
}

static char printable(char character) {
    return (unsigned char)character < ' ' && character != '\t' ? ' ' : character;
}

static char *copy_as_one_line(StringView word) {
    char *line = memory_resize(NULL, word.length + 1, 1);
    for (size_t i = 0; i < word.length; i++)
        line[i] = printable(word.start[i]);
    line[word.length] = '\0';
    return line;
}

static Header *find_header(const Record *record, const char *key) {
    for (size_t i = 0; i < record->header_count; i++)
        if (strcmp(record->headers[i].key, key) == 0)
            return &record->headers[i];
    return NULL;
}

const char *record_header(const Record *record, const char *key) {
    const Header *header = find_header(record, key);
    return header ? header->value : NULL;
}

void record_set_header(Record *record, const char *key, const char *value) {
    Header *header = find_header(record, key);
    if (!header) {
        record_add_header(record, view_of(key), view_of(value));
        return;
    }
    char *earlier = header->value;
    header->value = copy_as_one_line(view_of(value));
    memory_free(earlier);
}

void record_add_header(Record *record, StringView key, StringView value) {
    // In this order, a lack of memory leaves the record as it was.
    const Header header = {copy_as_one_line(key), copy_as_one_line(value)};
    record->headers = memory_grow(record->headers, &record->header_capacity,
                                  record->header_count + 1, sizeof(Header));
    record->headers[record->header_count++] = header;
}

static NodeId add_node(Record *record, NodeId parent, NodeKind kind, Move move, Outcome finish) {
    assert(record->nodes[parent].kind < (kind == NODE_FINISH ? NODE_FINISH : NODE_FOUL));
    if (record->node_count == record->node_capacity)
        record->nodes = memory_grow(record->nodes, &record->node_capacity, record->node_count + 1,
                                    sizeof(Node));
    const NodeId id = (NodeId)record->node_count++;
    Node *before = &record->nodes[parent];
    record->nodes[id] = (Node){.kind = kind,
                               .move = move,
                               .finish = finish,
                               .turn = (Color)(record->start.side ^ (before->ply & 1)),
                               .ply = before->ply + 1,
                               .nesting = before->nesting + (before->next != NO_NODE),
                               .parent = parent,
                               .milliseconds = NO_TIME,
                               .total_seconds = NO_TIME};
    NodeId *link = &before->next;
    while (*link)
        link = &record->nodes[*link].alternative;
    *link = id;
    return id;
}

NodeId record_add_move(Record *record, NodeId parent, Move legal_move) {
    return add_node(record, parent, NODE_MOVE, legal_move, NO_OUTCOME);
}

NodeId record_add_foul(Record *record, NodeId parent, Move illegal_move) {
    return add_node(record, parent, NODE_FOUL, illegal_move, NO_OUTCOME);
}

NodeId record_add_finish(Record *record, NodeId parent, Outcome finish) {
    return add_node(record, parent, NODE_FINISH, NO_MOVE, finish);
}

NodeId record_find_move(const Record *record, NodeId parent, Move move) {
    NodeId id = record->nodes[parent].next;
    while (id && (record->nodes[id].kind != NODE_MOVE || record->nodes[id].move != move))
        id = record->nodes[id].alternative;
    return id;
}

void record_add_comment(Record *record, NodeId id, StringView comment) {
    char *text = record->nodes[id].comment;
    size_t length = text ? strlen(text) + 1 : 0;
    text = memory_resize(text, length + comment.length + 1, 1);
    if (length > 0)
        text[length - 1] = '\n';
    for (size_t i = 0; i < comment.length; i++) {
        const bool carriage_return = comment.start[i] == '\r';
        if (!carriage_return || i + 1 == comment.length || comment.start[i + 1] != '\n')
            text[length++] =
                carriage_return || comment.start[i] == '\n' ? '\n' : printable(comment.start[i]);
    }
    text[length] = '\0';
    record->nodes[id].comment = text;
}

void record_set_bookmark(Record *record, NodeId id, StringView name) {
    memory_free(record->nodes[id].bookmark);
    record->nodes[id].bookmark = copy_as_one_line(name);
}

void record_set_evaluation(Record *record, NodeId id, const Evaluation *evaluation) {
    Node *node = &record->nodes[id];
    if (!node->evaluation)
        node->evaluation = memory_zeroed(1, sizeof(Evaluation));
    *node->evaluation = *evaluation;
    node->evaluation->line_length = clamp_int(evaluation->line_length, 0, MAX_EVALUATION_LINE);
}

NodeId record_last_move(const Record *record) {
    NodeId id = START_NODE;
    while (record_next_move(record, id))
        id = record->nodes[id].next;
    return id;
}

Outcome record_finish(const Record *record) {
    NodeId id = START_NODE;
    while (record->nodes[id].next)
        id = record->nodes[id].next;
    return record->nodes[id].finish;
}

StringView record_mark(const Node *node) {
    const char *comment = node->comment ? node->comment : "";
    const size_t length = strspn(comment, "!?");
    const bool is_mark = length <= 2 && (!comment[length] || comment[length] == '\n');
    return (StringView){comment, is_mark && node->move != NO_MOVE ? length : 0};
}

size_t record_variation_count(const Record *record) {
    size_t count = 0;
    for (size_t i = 0; i < record->node_count; i++)
        count += record->nodes[i].alternative != NO_NODE;
    return count;
}
