#include "record/builder.h"

#include "os/memory.h"
#include "record/evaluation.h"
#include "record/scan.h"
#include "shogi/handicap.h"
#include "shogi/sfen.h"

#include <string.h>

void builder_destroy(Builder *builder) {
    memory_free(builder->undos);
    text_destroy(&builder->comment);
    text_destroy(&builder->result);
}

static void report_at(Builder *builder, size_t line, Severity severity, const char *message) {
    if (builder->game_failed)
        return;
    if (++builder->faults == MAX_FAULTS_IN_A_ROW)
        line_source_fail(builder->source,
                         "gave up at line %zu: no game loads within the limit of %d faults", line,
                         MAX_FAULTS_IN_A_ROW);
    // Cutting a long quotation short may have split a character.
    Text whole = {0};
    for (const char *at = message; *at;)
        utf8_append(&whole, utf8_next(&at));
    const Fault fault = {severity, builder->source->name, line, text_string(&whole)};
    if (severity == FAULT_ERROR && !builder->has_error) {
        builder->has_error = true;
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
    builder->line_failed |= severity == FAULT_ERROR;
}

PRINTF_LIKE(3, 0)
static void report_list(Builder *builder, Severity severity, const char *format, va_list list) {
    Error fault;
    vsnprintf(fault.message, sizeof fault.message, tr(format), list);
    report_at(builder, builder_line(builder), severity, fault.message);
}

void builder_report(Builder *builder, Severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(builder, severity, format, arguments);
    va_end(arguments);
}

void builder_fail_line(Builder *builder, const char *format, ...) {
    settle_foul(builder, FAULT_ERROR);
    va_list arguments;
    va_start(arguments, format);
    if (!builder->line_failed)
        report_list(builder, FAULT_ERROR, format, arguments);
    va_end(arguments);
    builder->line_failed = true;
}

void builder_fail_game(Builder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(builder, FAULT_ERROR, format, arguments);
    va_end(arguments);
    builder->line_failed = builder->game_failed = true;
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
        record_add_comment(builder->record, builder->node, (StringView){comment->data, length});
    }
    text_clear(comment);
}

void builder_begin(Builder *builder, Record *record) {
    builder->record = record;
    builder->position = handicap_position(HANDICAP_NONE);
    record_reset(record, &builder->position);
    builder->node = START_NODE;
    builder->line_failed = builder->game_failed = builder->has_error = false;
    builder->main_line_is_over = false;
    builder->line = builder->steps_back = 0;
    builder->last_number = builder->longest_line = 0;
    text_clear(&builder->result);
}

static bool scan_phrase(const Builder *builder, const char **cursor, FinishPhrase *phrase) {
    const char *const players[COLOR_COUNT] = {record_header(builder->record, HEADER_BLACK),
                                              record_header(builder->record, HEADER_WHITE)};
    return finish_scan_phrase(cursor, builder_turn(builder), players, phrase);
}

// Some sites tell the ending in the last comment, as "時間切れにて終局" or "--Black Won--".
static FinishPhrase phrase_of_comment(Builder *builder) {
    store_comment(builder);
    for (const char *at = builder_node(builder)->comment; at; at = strchr(at, '\n')) {
        FinishPhrase phrase;
        at += *at == '\n';
        if (scan_phrase(builder, &at, &phrase) && strchr("\n", *skip_blanks(at)) &&
            outcome_result(phrase.finish) != RESULT_UNKNOWN &&
            (phrase.is_report || (builder->foul_is_open && phrase.finish.ending == ENDING_FOUL)))
            return phrase;
    }
    return (FinishPhrase){.finish = NO_OUTCOME};
}

static void weigh_result_header(Builder *builder) {
    const char *at = builder->result.data;
    const size_t line = builder->line;
    FinishPhrase phrase;
    builder->line = builder->result_line;
    if (scan_phrase(builder, &at, &phrase))
        builder_add_finish(builder, phrase.finish, phrase.names_winner && builder->result_is_field);
    else if (phrase.subject != COLOR_COUNT)
        builder_add_finish(builder, (Outcome){ENDING_UNSTATED, phrase.subject},
                           builder->result_is_field);
    else if (builder_node(builder)->kind != NODE_FINISH)
        builder_report(builder, FAULT_WARNING, "the result '%.100s' is not understood", at);
    builder->line = line;
}

static void end_main_line(Builder *builder) {
    if (builder->main_line_is_over || builder->line_failed || builder_node(builder)->nesting > 0)
        return;
    builder->main_line_is_over = true;
    const FinishPhrase phrase = phrase_of_comment(builder);
    if (phrase.finish.ending &&
        (phrase.names_winner || outcome_result(builder_node(builder)->finish) == RESULT_UNKNOWN))
        builder_add_finish(builder, phrase.finish, phrase.names_winner);
    if (builder->result.length > 0)
        weigh_result_header(builder);
}

static void end_line(Builder *builder) {
    store_comment(builder);
    settle_foul(builder, FAULT_ERROR);
    builder->last_number = 0;
}

void builder_end(Builder *builder) {
    end_main_line(builder);
    end_line(builder);
    LineSource *source = builder->source;
    if (source->damaged_line > 0 && source->damaged_line <= source->number) {
        report_at(builder, source->damaged_line, FAULT_WARNING,
                  tr("replaced bytes that are not UTF-8, Shift_JIS or EUC-JP"));
        source->damaged_line = 0;
        builder->dropped_text = true;
    }
}

void builder_set_start(Builder *builder, Position *start) {
    assert(builder->record->node_count == 1);
    Error error;
    if (position_finish(start, &error))
        builder->record->start = builder->position = *start;
    else
        builder_fail_game(builder, "the start position is impossible: %s", error.message);
}

static bool has_room(Builder *builder) {
    const Node *nodes = builder->record->nodes;
    int variations = 0;
    for (NodeId id = builder_node(builder)->next; id; id = nodes[id].alternative)
        variations++;
    if (builder->record->node_count > MAX_RECORD_NODES)
        builder_fail_game(builder, "more moves in one game than the limit of %d", MAX_RECORD_NODES);
    else if (variations > MAX_VARIATIONS_OF_A_MOVE)
        builder_fail_game(builder, "more variations of one move than the limit of %d",
                          MAX_VARIATIONS_OF_A_MOVE);
    else if (variations > 0 && builder_node(builder)->nesting == MAX_VARIATION_NESTING)
        builder_fail_game(builder, "variations nest deeper than the limit of %d",
                          MAX_VARIATION_NESTING);
    return !builder->game_failed;
}

static NodeId placed(Builder *builder, NodeId id) {
    builder->longest_line = max_int(builder->longest_line, builder->record->nodes[id].ply);
    builder->record->nodes[id].line = (uint32_t)builder_line(builder);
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

void builder_add_move(Builder *builder, const MovePattern *pattern, StringView written) {
    store_comment(builder);
    settle_foul(builder, FAULT_ERROR);
    if (builder_node(builder)->kind == NODE_FINISH)
        builder_fail_line(builder, "'%.*s' comes after the end of the game", VIEW_ARGS(written));
    if (builder->line_failed || !has_room(builder))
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
                 VIEW_ARGS(written), cause.message);
    builder->foul_line = builder_line(builder);
    builder->foul_is_open = true;
    if (move == NO_MOVE)
        settle_foul(builder, FAULT_ERROR);
    else
        builder->node = placed(builder, record_add_foul(builder->record, builder->node, move));
}

static void weigh_second_finish(Builder *builder, Outcome finish, bool names_winner) {
    Node *node = &builder->record->nodes[builder->node];
    const GameResult first = outcome_result(node->finish);
    const GameResult second = outcome_result(finish);
    const bool is_by_rule = node->finish.ending == ENDING_CHECKMATE ||
                            builder->record->nodes[node->parent].kind == NODE_FOUL;
    if (first == RESULT_UNKNOWN && second != RESULT_UNKNOWN) {
        node->finish = finish;
    } else if (second == RESULT_UNKNOWN || second == first) {
        names_winner |= builder->winner_is_named;
    } else if (names_winner && !builder->winner_is_named && !is_by_rule && first != RESULT_DRAW) {
        node->finish.winner = finish.winner;
    } else {
        builder_report(builder, FAULT_WARNING, "two results: kept %s (%s), and passed over %s",
                       result_text(first), tr(ending_name(node->finish.ending)),
                       result_text(second));
        builder->dropped_text = true;
        return;
    }
    builder->winner_is_named = names_winner;
}

void builder_add_finish(Builder *builder, Outcome finish, bool names_winner) {
    store_comment(builder);
    if (builder->foul_is_open) {
        // Writers disagree on whose turn it is after a foul, but not on who has lost.
        const Color winner = builder_turn(builder);
        const bool agrees = finish.ending == ENDING_FOUL || finish.winner == winner;
        // Some databases close every game with a resignation.
        const bool is_routine = finish.ending == ENDING_RESIGNATION;
        settle_foul(builder, agrees ? FAULT_NOTE : is_routine ? FAULT_WARNING : FAULT_ERROR);
        finish = (Outcome){ENDING_FOUL, winner};
    }
    if (builder->line_failed)
        return;
    if (builder_node(builder)->kind == NODE_FINISH) {
        weigh_second_finish(builder, finish, names_winner);
    } else if (has_room(builder)) {
        builder->node = placed(builder, record_add_finish(builder->record, builder->node, finish));
        builder->winner_is_named = names_winner;
    }
}

bool builder_is_finish(const Builder *builder, const char *text) {
    FinishPhrase phrase;
    return scan_phrase(builder, &text, &phrase) && !*skip_blanks(text);
}

bool builder_read_finish(Builder *builder, const char **cursor) {
    const char *at = *cursor;
    const Node node = *builder_node(builder);
    FinishPhrase phrase;
    if (!scan_phrase(builder, &at, &phrase) ||
        (phrase.moves < 0 && skip_blanks(at) == at && !strchr("(+#*", *at)))
        return false;
    if (phrase.moves >= 0 && phrase.moves != node.ply && node.kind < NODE_FOUL &&
        !builder->line_failed && builder->record->start.move_number == 1)
        builder_report(builder, FAULT_WARNING,
                       "wrong move number: the summary counts %d moves, but there are %d",
                       phrase.moves, node.ply);
    // "先手の勝ち" is how KI2 tells a resignation.
    Outcome finish = phrase.finish;
    const Outcome commented = phrase_of_comment(builder).finish;
    if (finish.ending == ENDING_UNSTATED ? commented.winner == finish.winner
                                         : finish.ending == ENDING_ABORT && commented.ending)
        finish = commented;
    else if (finish.ending == ENDING_UNSTATED && starts_with(*cursor, "まで") &&
             finish.winner != builder_turn(builder))
        finish.ending = ENDING_RESIGNATION;
    builder_add_finish(builder, finish, phrase.names_winner);
    *cursor = at;
    return true;
}

void builder_settle_finish(Builder *builder, Outcome finish) {
    if (finish.ending == ENDING_NONE || builder->line_failed)
        return;
    if (builder_node(builder)->kind != NODE_FINISH)
        builder_add_finish(builder, finish, true);
    else if (builder->record->nodes[builder_node(builder)->parent].kind != NODE_FOUL)
        builder->record->nodes[builder->node].finish = finish;
    builder->winner_is_named = true;
}

void builder_add_comment(Builder *builder, StringView line) {
    if (builder->comment.length + line.length > MAX_COMMENT_BYTES)
        builder_fail_game(builder, "a comment is longer than the limit of %d bytes",
                          MAX_COMMENT_BYTES);
    if (builder->line_failed)
        return;
    text_append_bytes(&builder->comment, line.start, line.length);
    text_append_char(&builder->comment, '\n');
}

void builder_set_time(Builder *builder, int64_t milliseconds, int64_t total_seconds) {
    if (builder->line_failed || builder->node == START_NODE)
        return;
    builder->record->nodes[builder->node].milliseconds = milliseconds;
    builder->record->nodes[builder->node].total_seconds = total_seconds;
}

void builder_check_number(Builder *builder, int written, int expected) {
    const bool follows_on = builder->last_number > 0 && written == builder->last_number + 1;
    if (written != expected && !follows_on && !builder->line_failed)
        builder_report(builder, FAULT_WARNING, "wrong move number: %d should be %d", written,
                       expected);
    builder->last_number = written;
}

// Moves to the end of the latest line that reaches the ply. Nodes lie in the order of the file.
static void return_to_line(Builder *builder, int ply) {
    const Node *nodes = builder->record->nodes;
    NodeId end = (NodeId)builder->record->node_count - 1;
    for (; nodes[end].ply < ply; end--)
        builder->steps_back++;
    NodeId *path = memory_resize(NULL, (size_t)nodes[end].ply, sizeof *path);
    for (NodeId id = end; id != START_NODE; id = nodes[id].parent)
        path[nodes[id].ply - 1] = id;
    step_back_to(builder, 0);
    for (int i = 0; i < ply; i++)
        step_forward(builder, path[i]);
    memory_free(path);
    builder->steps_back += (size_t)nodes[end].ply;
    if (builder->steps_back > MAX_STEPS_BACK)
        builder_fail_game(builder,
                          "finding the lines of the variations passes the limit of %d steps",
                          MAX_STEPS_BACK);
}

static void branch(Builder *builder, int ply) {
    end_line(builder);
    if (!builder->line_failed && ply > builder_node(builder)->ply && ply <= builder->longest_line)
        return_to_line(builder, ply);
    const Node *node = builder_node(builder);
    const int last = node->ply + (node->kind < NODE_FOUL);
    if (ply < 1 || ply > last) {
        builder_fail_line(builder, "a variation at move %d, but the line before it ends at move %d",
                          ply, node->ply);
        return;
    }
    step_back_to(builder, ply - 1);
    if (builder_node(builder)->kind == NODE_FOUL)
        builder_fail_line(builder, "a variation at move %d goes on after an illegal move", ply);
    else
        builder->line_failed = builder->game_failed;
}

void builder_branch(Builder *builder, int ply) {
    end_main_line(builder);
    branch(builder, ply);
}

Bracket builder_open_variation(Builder *builder) {
    // The line after a foul has yet to say how it ends, so the foul is judged when it resumes.
    Bracket bracket = {builder->node, builder->line_failed, builder->foul_is_open,
                       builder->winner_is_named, builder->foul_line};
    builder->foul_is_open = false;
    if (!bracket.line_failed)
        branch(builder, builder_node(builder)->ply);
    return bracket;
}

void builder_close_variation(Builder *builder, Bracket bracket) {
    end_line(builder);
    builder->line_failed = bracket.line_failed || builder->game_failed;
    if (bracket.line_failed || bracket.node == START_NODE)
        return;
    const Node *node = &builder->record->nodes[bracket.node];
    step_back_to(builder, node->ply - 1);
    step_forward(builder, bracket.node);
    builder->winner_is_named = bracket.winner_is_named;
    if (bracket.foul_is_open) {
        builder->foul_is_open = true;
        builder->foul_line = bracket.foul_line;
        error_format(&builder->foul, "move %d, '%s', is illegal: %s", node->ply,
                     sfen_of_move(node->move).text,
                     legality_explain(legality_foul(&builder->position, node->move)));
    }
}
