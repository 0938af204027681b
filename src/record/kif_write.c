#include "record/formats.h"

#include "os/memory.h"
#include "record/bod.h"
#include "record/evaluation.h"
#include "record/japanese.h"
#include "record/scan.h"
#include "record/start.h"

#include <string.h>

enum { MOVE_COLUMNS = 13, KI2_MOVE_COLUMNS = 12, KI2_MOVES_A_LINE = 6 };

// Where a line of play starts.
typedef struct {
    NodeId first;
    Position position;
    TimeUsed used;
} LineStart;

typedef struct {
    const Record *record;
    Text *text;
    bool is_ki2, handicap_names;
    int moves_in_row, last_width; // of KI2's present row
    LineStart *waiting;
    size_t waiting_count, waiting_capacity;
} KifWriter;

// A key from another format could read as a move, a comment or a part of the diagram.
static void write_key(const char *key, Text *text) {
    MovePattern pattern;
    const char *cursor = key;
    if (!key[0] || strchr("#*&|+0123456789", folded_of(key).text[0]) ||
        (key[0] != '_' && mentions(view_of(key), "持駒|持ち駒|持ちごま|手駒|もちごま|駒台")) ||
        scan_any(&cursor, "変化|まで|手数-|手数=|手数＝|手合|駒落ち") ||
        japanese_scan_side_mark(&cursor, &pattern.color) || japanese_scan_move(&cursor, &pattern))
        text_append_char(text, '_');
    for (const char *at = key; *at;) {
        if (scan_take(&at, "：") || scan_take(&at, ":") || scan_take(&at, " ") ||
            scan_take(&at, "\t") || scan_take(&at, "　"))
            text_append_char(text, '_');
        else
            text_append_char(text, *at++);
    }
}

static void write_start(KifWriter *writer, Handicap handicap) {
    const Position *start = &writer->record->start;
    const char *name = handicap < HANDICAP_COUNT ? start_name(handicap, NAMES_OF_KIF)
                                                 : record_header(writer->record, HEADER_HANDICAP);
    if (name)
        text_format(writer->text, HEADER_HANDICAP "：%s\n", name);
    if (!start_is_well_known(handicap))
        bod_write(start, writer->handicap_names, writer->text);
    if (handicap == HANDICAP_COUNT && start->side == BLACK && bod_turn_header(writer->record))
        text_append(writer->text, "先手番\n");
    // Moves are numbered from 1 all the same, since other programs find variations by the number.
    if (start->move_number != 1)
        text_format(writer->text, "#move_number:%d\n", start->move_number);
}

static void write_head(KifWriter *writer, Encoding declared) {
    const Record *record = writer->record;
    Text *text = writer->text;
    const Handicap handicap = handicap_of(&record->start);
    writer->handicap_names = handicap_gives_pieces(handicap);
    text_format(text, "#%s version=2.0 encoding=%s\n", writer->is_ki2 ? "KI2" : "KIF",
                declared == ENCODING_UTF8 ? "UTF-8" : "Shift_JIS");
    const char *names[COLOR_COUNT] = {record_header(record, HEADER_BLACK),
                                      record_header(record, HEADER_WHITE)};
    for (size_t i = 0; i < record->header_count; i++) {
        const Header *header = &record->headers[i];
        if (header->value == names[BLACK] || header->value == names[WHITE] ||
            strcmp(header->key, HEADER_HANDICAP) == 0)
            continue;
        write_key(header->key, text);
        text_format(text, "：%s\n", header->value);
    }
    write_start(writer, handicap);
    for (Color color = BLACK; color <= WHITE; color++)
        if (names[color])
            text_format(text, "%s：%s\n", japanese_side_name(color, writer->handicap_names),
                        names[color]);
    text_append(text, writer->is_ki2 ? "\n" : "手数----指手---------消費時間--\n");
}

static void end_row(KifWriter *writer) {
    if (writer->moves_in_row > 0)
        text_append_char(writer->text, '\n');
    writer->moves_in_row = 0;
}

static void write_notes(KifWriter *writer, const Node *node, const Position *position) {
    if (!node->comment && !node->evaluation && !node->bookmark)
        return;
    end_row(writer);
    put_lines(writer->text, "*", node->comment);
    if (node->evaluation) {
        Text lines = {0};
        evaluation_format_comment(node->evaluation, position, &lines);
        put_lines(writer->text, "*", lines.data);
        text_destroy(&lines);
    }
    put_lines(writer->text, "&", node->bookmark);
}

static void write_summary(const KifWriter *writer, const Node *node) {
    const char *word = finish_word(node->finish, node->turn, WORDS_OF_KIF);
    Outcome meant = finish_of_word(view_of(word), node->turn, WORDS_OF_KIF);
    text_format(writer->text, "まで%d手で", node->ply - 1);
    // No word of KIF's gives the game to the side to move, but its summary can.
    if (meant.winner != node->finish.winner && !writer->is_ki2)
        meant = (Outcome){ENDING_RESIGNATION, node->finish.winner};
    if (meant.ending == ENDING_TIME)
        text_append(writer->text, "時間切れにより");
    if (meant.ending == ENDING_RESIGNATION || meant.ending == ENDING_TIME)
        text_format(writer->text, "%sの勝ち\n",
                    japanese_side_name(meant.winner, writer->handicap_names));
    else if (meant.winner != COLOR_COUNT && meant.ending != ENDING_CHECKMATE)
        text_format(writer->text, "%sの%s\n",
                    japanese_side_name(node->turn, writer->handicap_names), word);
    else
        text_format(writer->text, "%s\n", word);
}

static void write_exact_finish(const KifWriter *writer, const Node *node) {
    if (finish_word_is_exact(node->finish, node->turn, WORDS_OF_KIF))
        return;
    text_append(writer->text, "#result:");
    finish_format(node->finish, writer->text);
    text_append_char(writer->text, '\n');
}

// Moves hold only ASCII and characters of three bytes, which take two columns.
static int width_since(const Text *text, size_t start) {
    int width = 0;
    for (size_t i = start; i < text->length; i++)
        width += (unsigned char)text->data[i] < 0xc0;
    return width;
}

static void write_kif_node(KifWriter *writer, const Node *node, LineStart *line) {
    Text *text = writer->text;
    put_number(text, node->ply, 4, ' ');
    text_append_char(text, ' ');
    const size_t start = text->length;
    if (node->kind == NODE_FINISH)
        text_append(text, finish_word(node->finish, node->turn, WORDS_OF_KIF));
    else
        japanese_append_kif_move(&line->position, node->move,
                                 writer->record->nodes[node->parent].move, text);
    if (node->milliseconds != NO_TIME || node->alternative)
        put_blanks(text, max_int(MOVE_COLUMNS - width_since(text, start), 1));
    if (node->milliseconds != NO_TIME)
        put_clock(text, node->milliseconds, time_used_add(&line->used, node));
    text_append(text, node->alternative ? "+\n" : "\n");
}

static void write_ki2_node(KifWriter *writer, const Node *node, const LineStart *line) {
    if (node->kind == NODE_FINISH || writer->moves_in_row == KI2_MOVES_A_LINE)
        end_row(writer);
    if (node->kind == NODE_FINISH) {
        write_summary(writer, node);
        return;
    }
    if (writer->moves_in_row++ > 0)
        put_blanks(writer->text, max_int(KI2_MOVE_COLUMNS - writer->last_width, 1));
    const size_t start = writer->text->length;
    japanese_append_move(&line->position, node->move, writer->record->nodes[node->parent].move,
                         writer->text);
    writer->last_width = width_since(writer->text, start);
}

static void put_off(KifWriter *writer, const LineStart *line, NodeId first) {
    writer->waiting = memory_grow(writer->waiting, &writer->waiting_capacity,
                                  writer->waiting_count + 1, sizeof(LineStart));
    writer->waiting[writer->waiting_count++] = (LineStart){first, line->position, line->used};
}

static void write_line(KifWriter *writer, LineStart line) {
    for (NodeId id = line.first; id; id = writer->record->nodes[id].next) {
        const Node *node = &writer->record->nodes[id];
        if (node->alternative)
            put_off(writer, &line, node->alternative);
        if (writer->is_ki2)
            write_ki2_node(writer, node, &line);
        else
            write_kif_node(writer, node, &line);
        if (node->kind == NODE_MOVE)
            position_play(&line.position, node->move);
        write_notes(writer, node, &line.position);
        if (node->kind == NODE_FINISH && !writer->is_ki2 && node->nesting == 0)
            write_summary(writer, node);
        if (node->kind == NODE_FINISH)
            write_exact_finish(writer, node);
    }
    end_row(writer);
}

// A variation attaches to the line written last, so the latest branch must always come first.
static void write_record(KifWriter writer, Encoding declared) {
    const Record *record = writer.record;
    write_head(&writer, declared);
    write_notes(&writer, &record->nodes[START_NODE], &record->start);
    write_line(&writer,
               (LineStart){.first = record->nodes[START_NODE].next, .position = record->start});
    while (writer.waiting_count > 0) {
        const LineStart branch = writer.waiting[--writer.waiting_count];
        text_format(writer.text, "\n変化：%d手\n", record->nodes[branch.first].ply);
        write_line(&writer, branch);
    }
    memory_free(writer.waiting);
}

void kif_write(const Record *record, Encoding declared, Text *text) {
    write_record((KifWriter){.record = record, .text = text}, declared);
}

void ki2_write(const Record *record, Encoding declared, Text *text) {
    write_record((KifWriter){.record = record, .text = text, .is_ki2 = true}, declared);
}
