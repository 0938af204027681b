#include "record/builder.h"

#include "os/memory.h"
#include "record/evaluation.h"
#include "record/scan.h"
#include "shogi/handicap.h"
#include "shogi/sfen.h"

#include <stdlib.h>

void builder_destroy(Builder *builder) {
    free(builder->undos);
    text_destroy(&builder->comment);
}

static size_t present_line(const Builder *builder) {
    return builder->line ? builder->line : builder->source->number;
}

static void report_at(Builder *builder, size_t line, Severity severity, const char *message) {
    if (builder->abandoned)
        return;
    if (++builder->faults == MAX_FAULTS_IN_A_ROW)
        source_fail(builder->source,
                    "gave up at line %zu: no game loads within the limit of %d faults", line,
                    MAX_FAULTS_IN_A_ROW);
    // Cutting a long quotation short may have split a character.
    Text whole = {0};
    for (const char *at = message; *at;)
        utf8_append(&whole, utf8_next(&at));
    const Fault fault = {severity, builder->source->name, line, text_string(&whole)};
    if (severity == FAULT_ERROR && !builder->failed) {
        builder->failed = true;
        error_format(&builder->first_error, "%s", fault.message);
        error_locate(&builder->first_error, "%s:%zu", fault.file, line);
    }
    fault_tell(builder->listener, fault);
    text_destroy(&whole);
}

static void settle_foul(Builder *builder, Severity severity) {
    if (!builder->foul_is_open)
        return;
    builder->foul_is_open = false;
    if (severity == FAULT_NOTE)
        error_locate(&builder->foul, "the game ends in a foul");
    else if (severity == FAULT_WARNING)
        error_locate(&builder->foul, "the game ends in a foul, not by resignation");
    report_at(builder, builder->foul_line, severity, builder->foul.message);
    builder->lost |= severity == FAULT_ERROR;
}

PRINTF_LIKE(3, 0)
static void report_list(Builder *builder, Severity severity, const char *format, va_list list) {
    Error fault;
    vsnprintf(fault.message, sizeof fault.message, format, list);
    report_at(builder, present_line(builder), severity, fault.message);
}

void builder_report(Builder *builder, Severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(builder, severity, format, arguments);
    va_end(arguments);
}

void builder_lose_line(Builder *builder, const char *format, ...) {
    settle_foul(builder, FAULT_ERROR);
    va_list arguments;
    va_start(arguments, format);
    if (!builder->lost)
        report_list(builder, FAULT_ERROR, format, arguments);
    va_end(arguments);
    builder->lost = true;
}

void builder_abandon(Builder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(builder, FAULT_ERROR, format, arguments);
    va_end(arguments);
    builder->lost = builder->abandoned = true;
}

void builder_pass_over(Builder *builder, Word text, bool among_moves) {
    builder_report(builder, among_moves ? FAULT_WARNING : FAULT_NOTE, "passed over '%.*s'",
                   WORD_ARGS(text));
}

static void store_comment(Builder *builder) {
    Text *comment = &builder->comment;
    if (comment->length == 0)
        return;
    comment->data[--comment->length] = '\0';
    Evaluation evaluation;
    const char *start =
        builder_node(builder)->evaluation
            ? NULL
            : evaluation_parse_comment(comment->data, &builder->position, &evaluation);
    if (start)
        record_set_evaluation(builder->record, builder->node, &evaluation);
    if (start != comment->data) {
        const size_t length = start ? (size_t)(start - comment->data) - 1 : comment->length;
        record_add_comment(builder->record, builder->node, (Word){comment->data, length});
    }
    text_clear(comment);
}

void builder_begin(Builder *builder, Record *record) {
    builder->record = record;
    builder->position = handicap_position(HANDICAP_NONE);
    record_reset(record, &builder->position);
    builder->node = START_NODE;
    builder->lost = builder->abandoned = builder->failed = false;
    builder->line = 0;
    builder->last_number = 0;
}

static void end_line(Builder *builder) {
    store_comment(builder);
    settle_foul(builder, FAULT_ERROR);
    builder->last_number = 0;
}

void builder_end(Builder *builder) {
    end_line(builder);
    Source *source = builder->source;
    if (source->damaged_line > 0 && source->damaged_line <= source->number) {
        report_at(builder, source->damaged_line, FAULT_WARNING,
                  "replaced bytes that are not UTF-8, Shift_JIS or EUC-JP");
        source->damaged_line = 0;
    }
}

void builder_set_start(Builder *builder, Position *start) {
    assert(builder->record->node_count == 1);
    Error error;
    if (position_finish(start, &error))
        builder->record->start = builder->position = *start;
    else
        builder_abandon(builder, "the start position is impossible: %s", error.message);
}

void builder_add_header(Builder *builder, Word key, Word value) {
    if (builder->record->header_count == MAX_RECORD_HEADERS)
        builder_abandon(builder, "more headers than the limit of %d", MAX_RECORD_HEADERS);
    else if (value.length > 0)
        record_add_header(builder->record,
                          word_is(key, "下手")   ? word_of(HEADER_BLACK)
                          : word_is(key, "上手") ? word_of(HEADER_WHITE)
                                                 : key,
                          value);
}

static bool has_room(Builder *builder) {
    const Node *nodes = builder->record->nodes;
    int variations = 0;
    for (NodeId id = builder_node(builder)->next; id; id = nodes[id].alternative)
        variations++;
    if (builder->record->node_count > MAX_RECORD_NODES)
        builder_abandon(builder, "more moves in one game than the limit of %d", MAX_RECORD_NODES);
    else if (variations > MAX_VARIATIONS_OF_A_MOVE)
        builder_abandon(builder, "more variations of one move than the limit of %d",
                        MAX_VARIATIONS_OF_A_MOVE);
    else if (variations > 0 && builder_node(builder)->nesting == MAX_VARIATION_NESTING)
        builder_abandon(builder, "variations nest deeper than the limit of %d",
                        MAX_VARIATION_NESTING);
    return !builder->abandoned;
}

static NodeId placed(const Builder *builder, NodeId id) {
    builder->record->nodes[id].line = (uint32_t)present_line(builder);
    return id;
}

static void step_forward(Builder *builder, NodeId id) {
    builder->node = id;
    const Node *node = builder_node(builder);
    if (node->kind != NODE_MOVE)
        return;
    if ((size_t)node->ply >= builder->undo_capacity)
        builder->undos = memory_grow(builder->undos, &builder->undo_capacity, (size_t)node->ply + 1,
                                     sizeof(Undo));
    position_make(&builder->position, node->move, &builder->undos[node->ply]);
}

static void step_back_to(Builder *builder, int ply) {
    for (const Node *node; (node = builder_node(builder))->ply > ply; builder->node = node->parent)
        if (node->kind == NODE_MOVE)
            position_unmake(&builder->position, node->move, &builder->undos[node->ply]);
}

void builder_add_move(Builder *builder, const MovePattern *pattern, Word written) {
    store_comment(builder);
    settle_foul(builder, FAULT_ERROR);
    if (builder_node(builder)->kind == NODE_FINISH)
        builder_lose_line(builder, "'%.*s' comes after the end of the game", WORD_ARGS(written));
    if (builder->lost || !has_room(builder))
        return;

    Move move;
    Error cause;
    if (move_pattern_match(pattern, &builder->position, builder_node(builder)->move, &move,
                           &cause)) {
        step_forward(builder,
                     placed(builder, record_add_move(builder->record, builder->node, move)));
        return;
    }
    error_format(&builder->foul, "move %d, '%.*s', %s", builder_node(builder)->ply + 1,
                 WORD_ARGS(written), cause.message);
    builder->foul_line = present_line(builder);
    builder->foul_is_open = true;
    if (move == NO_MOVE)
        settle_foul(builder, FAULT_ERROR);
    else
        builder->node = placed(builder, record_add_foul(builder->record, builder->node, move));
}

void builder_add_finish(Builder *builder, Finish finish) {
    store_comment(builder);
    if (builder->foul_is_open) {
        // Writers disagree on whose turn it is after a foul, but not on who has lost.
        const Color winner = builder_turn(builder);
        const bool agrees = finish.reason == FINISH_FOUL || finish.winner == winner;
        // Some databases close every game with a resignation.
        const bool is_routine = finish.reason == FINISH_RESIGNATION;
        settle_foul(builder, agrees ? FAULT_NOTE : is_routine ? FAULT_WARNING : FAULT_ERROR);
        finish = (Finish){FINISH_FOUL, winner};
    }
    if (!builder->lost && builder_node(builder)->kind != NODE_FINISH && has_room(builder))
        builder->node = placed(builder, record_add_finish(builder->record, builder->node, finish));
}

void builder_settle_finish(Builder *builder, Finish finish) {
    if (finish.reason == FINISH_NONE || builder->lost)
        return;
    if (builder_node(builder)->kind != NODE_FINISH)
        builder_add_finish(builder, finish);
    else if (builder->record->nodes[builder_node(builder)->parent].kind != NODE_FOUL)
        builder->record->nodes[builder->node].finish = finish;
}

void builder_add_comment(Builder *builder, Word line) {
    if (builder->comment.length + line.length > MAX_COMMENT_BYTES)
        builder_abandon(builder, "a comment is longer than the limit of %d bytes",
                        MAX_COMMENT_BYTES);
    if (builder->lost)
        return;
    text_append_bytes(&builder->comment, line.start, line.length);
    text_append_char(&builder->comment, '\n');
}

void builder_set_time(Builder *builder, int64_t milliseconds, int64_t total_seconds) {
    if (builder->lost || builder->node == START_NODE)
        return;
    builder->record->nodes[builder->node].milliseconds = milliseconds;
    builder->record->nodes[builder->node].total_seconds = total_seconds;
}

void builder_check_number(Builder *builder, int written, int expected) {
    const bool follows_on = builder->last_number > 0 && written == builder->last_number + 1;
    if (written != expected && !follows_on && !builder->lost)
        builder_report(builder, FAULT_WARNING, "wrong move number: %d should be %d", written,
                       expected);
    builder->last_number = written;
}

void builder_branch(Builder *builder, int ply) {
    end_line(builder);
    const Node *node = builder_node(builder);
    const int last = node->ply + (node->kind < NODE_FOUL);
    if (ply < 1 || ply > last) {
        builder_lose_line(builder, "a variation at move %d, but the line before it ends at move %d",
                          ply, node->ply);
        return;
    }
    step_back_to(builder, ply - 1);
    if (builder_node(builder)->kind == NODE_FOUL)
        builder_lose_line(builder, "a variation at move %d goes on after an illegal move", ply);
    else
        builder->lost = builder->abandoned;
}

Bracket builder_open_variation(Builder *builder) {
    // The line after a foul has yet to say how it ends, so the foul is judged when it resumes.
    Bracket bracket = {builder->node, builder->lost, builder->foul_is_open, builder->foul_line};
    builder->foul_is_open = false;
    if (!bracket.lost)
        builder_branch(builder, builder_node(builder)->ply);
    return bracket;
}

void builder_close_variation(Builder *builder, Bracket bracket) {
    end_line(builder);
    builder->lost = bracket.lost || builder->abandoned;
    if (bracket.lost || bracket.node == START_NODE)
        return;
    const Node *node = &builder->record->nodes[bracket.node];
    step_back_to(builder, node->ply - 1);
    step_forward(builder, bracket.node);
    if (bracket.foul_is_open) {
        builder->foul_is_open = true;
        builder->foul_line = bracket.foul_line;
        error_format(&builder->foul, "move %d, '%s', is illegal: %s", node->ply,
                     sfen_of_move(node->move).text,
                     legality_explain(legality_foul(&builder->position, node->move)));
    }
}
