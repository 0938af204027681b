// Readers and records.
#include "api/api.h"
#include "record/builder.h"
#include "record/reader.h"
#include "record/writer.h"

#include <inttypes.h>
#include <string.h>

struct tokin_reader {
    RecordReader *inner; // NULL once memory has run out
    Text source;         // the path or the bytes, which the inner reader borrows
};

struct tokin_record {
    Record inner;
};

tokin_reader *tokin_reader_open(const char *path, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    tokin_reader *reader = memory_zeroed(1, sizeof *reader);
    text_append(&reader->source, path);
    reader->inner = record_reader_open(reader->source.data, NULL, &call.cause);
    if (api_check(&call, reader->inner))
        return reader;
    tokin_reader_destroy(reader);
    return NULL;
}

tokin_reader *tokin_reader_open_bytes(const void *bytes, size_t size, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    tokin_reader *reader = memory_zeroed(1, sizeof *reader);
    text_append_bytes(&reader->source, bytes, size);
    reader->inner = record_reader_open_bytes("text", (StringView){reader->source.data, size}, NULL);
    return reader;
}

void tokin_reader_destroy(tokin_reader *reader) {
    if (!reader)
        return;
    record_reader_close(reader->inner);
    text_destroy(&reader->source);
    memory_free(reader);
}

tokin_record *tokin_reader_next(tokin_reader *reader, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump)) {
        record_reader_close(reader->inner);
        reader->inner = NULL;
        return NULL;
    }
    if (!reader->inner)
        memory_exhausted();
    tokin_record *record = memory_zeroed(1, sizeof *record);
    const RecordStatus status = record_reader_next(reader->inner, &record->inner, &call.cause);
    if (status == RECORD_READ)
        return record;
    api_check(&call, status == RECORD_END);
    tokin_record_destroy(record);
    return NULL;
}

tokin_record *tokin_record_create(const tokin_board *board, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    tokin_record *record = memory_zeroed(1, sizeof *record);
    record_from_game(&record->inner, &board->game);
    return record;
}

void tokin_record_destroy(tokin_record *record) {
    if (record)
        record_destroy(&record->inner);
    memory_free(record);
}

char *tokin_record_write(const tokin_record *record, const char *format, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    const Format parsed = format_parse(format);
    if (!api_check(&call, parsed != FORMAT_COUNT ||
                              FAIL(&call.cause, "'%s' is not a record format", format)))
        return NULL;
    const WriteOptions options = {.format = parsed, .style.long_form = parsed == FORMAT_PSN};
    Text text = {0};
    text_append(&text, "");
    record_write(&record->inner, &options, &text);
    return text.data;
}

bool tokin_record_save(const tokin_record *record, const char *path, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return false;
    const Format format = format_of_path(path, &(Encoding){0});
    if (format == FORMAT_COUNT)
        return api_check(&call,
                         FAIL(&call.cause, "%s: the extension names no record format", path));
    return api_check(&call, record_save(&record->inner, format, path, &call.cause));
}

bool tokin_record_header(const tokin_record *record, size_t index, const char **key,
                         const char **value) {
    if (index >= record->inner.header_count)
        return false;
    *key = record->inner.headers[index].key;
    *value = record->inner.headers[index].value;
    return true;
}

bool tokin_record_set_header(tokin_record *record, const char *key, const char *value,
                             tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return false;
    if (word_peek(key).length == 0)
        return api_check(&call, FAIL(&call.cause, "a header needs a key"));
    record_set_header(&record->inner, key, value);
    return true;
}

bool tokin_record_node(const tokin_record *record, uint32_t number, tokin_node *node) {
    if (number >= record->inner.node_count)
        return false;
    const Node *inner = &record->inner.nodes[number];
    *node = (tokin_node){.parent = inner->parent,
                         .next = inner->next,
                         .variation = inner->alternative,
                         .move = inner->move,
                         .is_foul = inner->kind == NODE_FOUL,
                         .outcome = api_outcome_of(inner->finish),
                         .milliseconds = inner->milliseconds,
                         .comment = inner->comment};
    return true;
}

uint32_t tokin_record_end(const tokin_record *record) {
    NodeId last = START_NODE;
    while (record->inner.nodes[last].next)
        last = record->inner.nodes[last].next;
    return last;
}

static bool check_node(const Record *record, NodeId node, Error *error) {
    return node < record->node_count || FAIL(error, "the record has no node %" PRIu32, node);
}

// Whether a node of this kind may follow the parent, and the record still be read back.
static bool check_parent(const Record *record, NodeId parent, NodeKind kind, Error *error) {
    if (!check_node(record, parent, error))
        return false;
    const Node *node = &record->nodes[parent];
    if (node->kind == NODE_FINISH || (node->kind == NODE_FOUL && kind == NODE_MOVE))
        return FAIL(error, "the game is over at node %" PRIu32, parent);
    return !node->next || node->nesting < MAX_VARIATION_NESTING ||
           FAIL(error, "variations are nested to the limit of %d already", MAX_VARIATION_NESTING);
}

tokin_board *tokin_record_board(const tokin_record *record, uint32_t node, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    if (!api_check(&call, check_node(&record->inner, node, &call.cause)))
        return NULL;
    Game game = {0};
    record_to_game(&record->inner, node, &game);
    return api_board_of(game);
}

uint32_t tokin_record_add_move(tokin_record *record, uint32_t parent, tokin_move move,
                               int64_t milliseconds, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NO_NODE;
    Record *inner = &record->inner;
    if (!api_check(&call, check_parent(inner, parent, NODE_MOVE, &call.cause)))
        return NO_NODE;
    Game game = {0};
    record_to_game(inner, parent, &game);
    const bool is_legal = api_check_move(&game.position, move, &call.cause);
    game_destroy(&game);
    if (!api_check(&call, is_legal))
        return NO_NODE;
    const NodeId node = record_add_move(inner, parent, move);
    inner->nodes[node].milliseconds = max_int64(min_int64(milliseconds, INT32_MAX), NO_TIME);
    return node;
}

uint32_t tokin_record_add_outcome(tokin_record *record, uint32_t parent, tokin_outcome outcome,
                                  tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NO_NODE;
    const char *name = outcome.reason ? outcome.reason : "";
    Ending reason = ENDING_NONE + 1;
    while (reason < ENDING_COUNT && strcmp(ending_name(reason), name) != 0)
        reason++;
    const bool ok =
        (reason < ENDING_COUNT || FAIL(&call.cause, "'%s' is not a way for a game to end", name)) &&
        ((unsigned)outcome.winner <= TOKIN_NOBODY ||
         FAIL(&call.cause, "the winner is no colour")) &&
        check_parent(&record->inner, parent, NODE_FINISH, &call.cause);
    if (!api_check(&call, ok))
        return NO_NODE;
    return record_add_finish(&record->inner, parent,
                             finish_of_outcome((Outcome){reason, (Color)outcome.winner}));
}

bool tokin_record_add_comment(tokin_record *record, uint32_t node, const char *comment,
                              tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return false;
    if (!api_check(&call, check_node(&record->inner, node, &call.cause)))
        return false;
    record_add_comment(&record->inner, node, view_of(comment));
    return true;
}
