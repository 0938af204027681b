#include "record/formats.h"

#include "record/evaluation.h"
#include "record/notation.h"
#include "record/scan.h"
#include "record/start.h"
#include "shogi/sfen.h"

#include <inttypes.h>
#include <string.h>

enum { WRAP_COLUMN = 66 };

typedef struct {
    const Record *record;
    WesternStyle style;
    bool plain;
    Text *text;
    size_t row_start;
    bool needs_number; // White's move has one too after an interruption
} PsnWriter;

static void write_tag(const PsnWriter *writer, const char *tag, const char *value) {
    Text *text = writer->text;
    text_append(text, writer->plain ? "# " : "[");
    for (const char *at = tag; *at;) {
        if (scan_take(&at, "：") || (strchr(" \t:\"[]{", *at) && at++))
            text_append_char(text, '_');
        else
            text_append_char(text, *at++);
    }
    text_append(text, writer->plain ? ": " : " \"");
    for (const char *at = value; *at; at++) {
        if (!writer->plain && (*at == '"' || *at == '\\'))
            text_append_char(text, '\\');
        text_append_char(text, *at);
    }
    text_append(text, writer->plain ? "\n" : "\"]\n");
}

static void write_head(const PsnWriter *writer) {
    const Record *record = writer->record;
    if (writer->plain)
        text_append(writer->text, "#\n");
    Text tag = {0};
    for (size_t i = 0; i < record->header_count; i++) {
        const char *name = psn_tag_of_key(record->headers[i].key);
        text_clear(&tag);
        text_format(&tag, "%s%s", !*name || psn_tag_role(view_of(name)) ? "_" : "", name);
        write_tag(writer, tag.data, record->headers[i].value);
    }
    text_destroy(&tag);

    const Handicap handicap = handicap_of(&record->start);
    if (handicap_gives_pieces(handicap))
        write_tag(writer, "Handicap", start_name(handicap, NAMES_OF_PSN));
    // A header may name some other start, which only the SFEN can overrule.
    if (handicap != HANDICAP_NONE || record->start.move_number != 1 ||
        record_header(record, HEADER_HANDICAP))
        write_tag(writer, "SFEN", sfen_of_position(&record->start).text);
    if (!writer->plain)
        write_tag(writer, "Result", result_text(outcome_result(record_finish(record))));
}

static void start_item(PsnWriter *writer) {
    Text *text = writer->text;
    const char last = text->data[text->length - 1];
    if (last == '\n' || last == '(')
        return;
    const bool wraps = text->length - writer->row_start > WRAP_COLUMN;
    text_append_char(text, wraps ? '\n' : ' ');
    if (wraps)
        writer->row_start = text->length;
}

// Nothing can escape a brace for every reader, so it is written as a character reference. So is
// whatever would read as one, as one of our commands, or as the start of another game.
static void write_comment(PsnWriter *writer, const char *comment) {
    start_item(writer);
    text_append_char(writer->text, '{');
    const char *first = skip_blanks(comment);
    for (const char *at = comment; *at; at++) {
        const bool opens_game = (at == first && starts_with(at, JKF_FIRST_KEY)) ||
                                (at > comment && at[-1] == '\n' && (*at == '#' || *at == '['));
        if (*at == '}' || starts_with(at, "&#") || starts_with(at, "[%") || opens_game)
            text_format(writer->text, "&#%d;", *at);
        else
            text_append_char(writer->text, *at);
    }
    text_append_char(writer->text, '}');
    writer->needs_number = true;
}

static void write_evaluation(PsnWriter *writer, const Evaluation *evaluation,
                             const Position *position) {
    Text *text = writer->text;
    start_item(writer);
    text_format(text, "{[%%eval %d", evaluation->score.value);
    if (evaluation->line_length > 0)
        text_append_char(text, ' ');
    notation_append_line((Notation){.kind = NOTATION_USI}, position, evaluation->line,
                         evaluation->line_length, NO_MOVE, text);
    if (evaluation->nodes > 0)
        text_format(text, " #%" PRId64, evaluation->nodes);
    if (evaluation_has_details(evaluation)) {
        text_append(text, "; ");
        evaluation_format_details(evaluation, text);
    }
    text_append(text, "]}");
    writer->needs_number = true;
}

static void write_notes(PsnWriter *writer, const Node *node, const Position *position) {
    const size_t mark = record_mark(node).length;
    if (node->comment && (mark == 0 || node->comment[mark]))
        write_comment(writer, node->comment + (mark > 0 ? mark + 1 : 0));
    if (node->evaluation)
        write_evaluation(writer, node->evaluation, position);
}

static void write_number(PsnWriter *writer, const Node *node) {
    const bool second = writer->plain && node->turn == WHITE;
    start_item(writer);
    if (!second || writer->needs_number) {
        const int pair = (node->ply + 1 + (writer->record->start.side == WHITE)) / 2;
        put_number(writer->text, writer->plain ? pair : node->ply, 1, '0');
        text_append(writer->text, second ? "..." : ".");
    }
    writer->needs_number = false;
}

// The result at the end of the game says all there is to say of some finishes.
static bool is_only_a_result(const Node *node) {
    return outcome_equals(node->finish, outcome_of_result(outcome_result(node->finish))) &&
           node->nesting == 0 && !node->alternative && !node->comment && !node->evaluation &&
           node->milliseconds == NO_TIME;
}

static void write_finish(PsnWriter *writer, const Node *node) {
    text_append(writer->text, finish_word(node->finish, node->turn, WORDS_OF_PSN));
    if (!finish_word_is_exact(node->finish, node->turn, WORDS_OF_PSN)) {
        text_append(writer->text, " {[%result ");
        finish_format(node->finish, writer->text);
        text_append(writer->text, "]}");
    }
}

static void write_line(PsnWriter *writer, NodeId first, Position position, TimeUsed used);

static void write_variations(PsnWriter *writer, const Node *node, const Position *before,
                             TimeUsed used) {
    for (NodeId id = node->alternative; id; id = writer->record->nodes[id].alternative) {
        start_item(writer);
        text_append_char(writer->text, '(');
        write_line(writer, id, *before, used);
        text_append_char(writer->text, ')');
    }
    writer->needs_number = true;
}

static void write_line(PsnWriter *writer, NodeId first, Position position, TimeUsed used) {
    const Node *nodes = writer->record->nodes;
    writer->needs_number = true;
    for (NodeId id = first; id; id = nodes[id].next) {
        const Node *node = &nodes[id];
        const TimeUsed used_before = used;
        if (node->kind == NODE_FINISH && is_only_a_result(node))
            break;
        write_number(writer, node);
        if (node->kind == NODE_FINISH)
            write_finish(writer, node);
        else
            western_append_move(writer->style, &position, node->move, writer->text);
        if (node->comment)
            text_append_bytes(writer->text, node->comment, record_mark(node).length);
        if (node->milliseconds != NO_TIME) {
            text_append_char(writer->text, ' ');
            put_clock(writer->text, node->milliseconds, time_used_add(&used, node));
        }
        const bool branches = node->alternative && nodes[node->parent].next == id;
        Position before;
        if (branches)
            before = position;
        if (node->kind == NODE_MOVE)
            position_play(&position, node->move);
        write_notes(writer, node, &position);
        if (branches)
            write_variations(writer, node, &before, used_before);
    }
}

static void write_record(PsnWriter writer) {
    const Record *record = writer.record;
    write_head(&writer);
    writer.row_start = writer.text->length;
    write_notes(&writer, &record->nodes[START_NODE], &record->start);
    write_line(&writer, record->nodes[START_NODE].next, record->start, (TimeUsed){0});
    start_item(&writer);
    text_format(writer.text, "%s\n", result_text(outcome_result(record_finish(record))));
}

void psn_write(const Record *record, WesternStyle style, Text *text) {
    write_record((PsnWriter){.record = record, .style = style, .text = text});
}

void psn_write_plain(const Record *record, WesternStyle style, Text *text) {
    write_record((PsnWriter){.record = record, .style = style, .plain = true, .text = text});
}
