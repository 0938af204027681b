#include "kifu/printer.h"

#include "kifu/wording.h"
#include "messages/language.h"
#include "record/audit.h"
#include "record/formats.h"
#include "record/scan.h"
#include "record/start.h"
#include "record/strategy.h"

#include <string.h>

typedef struct {
    const PrintStyle *style;
    const Record *record;
    Printout *printout;
    Wording wording;
    Text moves; // those not yet printed
    Text words, tidied;
} Typesetter;

// Prints what is in `text`, and empties it.
static void flush(Typesetter *setter, ParagraphKind kind, int nesting, Text *text) {
    Text *tidied = &setter->tidied;
    text_clear(tidied);
    const char *at = text_string(text);
    for (StringView word; (word = word_next(&at)).length > 0;) {
        if (tidied->length > 0)
            text_append_char(tidied, ' ');
        font_coverage_append(&setter->printout->coverage, word, tidied);
    }
    if (tidied->length > 0)
        setter->style->printer->paragraph(
            setter->printout, &(Paragraph){kind, min_int(nesting, MAX_INDENT), tidied->data});
    text_clear(text);
}

static void flush_moves(Typesetter *setter, int nesting) {
    flush(setter, PARAGRAPH_MOVES, nesting, &setter->moves);
}

static void print_detail(Typesetter *setter, const char *key, const char *value) {
    text_format(&setter->words, "%s%s%s", key, tr_if(setter->wording.japanese, ": "), value);
    flush(setter, PARAGRAPH_DETAIL, 0, &setter->words);
}

static void print_strategies(Typesetter *setter) {
    const bool japanese = setter->wording.japanese;
    const Strategies played = strategies_of(setter->record);
    if (played.opening && !record_header(setter->record, HEADER_OPENING))
        print_detail(setter, japanese ? HEADER_OPENING : "Opening",
                     strategy_name(played.opening, japanese));
    for (Color color = BLACK; color <= WHITE; color++) {
        if (!played.castles[color])
            continue;
        text_format(&setter->words, tr_if(japanese, "%s's castle: %s"),
                    wording_side(setter->wording, color),
                    strategy_name(played.castles[color], japanese));
        flush(setter, PARAGRAPH_DETAIL, 0, &setter->words);
    }
}

static void print_headers(Typesetter *setter, Handicap handicap) {
    const Record *record = setter->record;
    const bool japanese = setter->wording.japanese;
    const char *names[COLOR_COUNT] = {record_header(record, HEADER_BLACK),
                                      record_header(record, HEADER_WHITE)};
    const char *title = record_header(record, HEADER_TITLE);
    if (names[BLACK] || names[WHITE]) {
        text_format(&setter->words, tr_if(japanese, "%s - %s"), names[BLACK] ? names[BLACK] : "?",
                    names[WHITE] ? names[WHITE] : "?");
        title = NULL;
    } else {
        text_append(&setter->words, title ? title : tr_if(japanese, "Game record"));
    }
    flush(setter, PARAGRAPH_TITLE, 0, &setter->words);
    for (size_t i = 0; i < record->header_count; i++) {
        const Header *header = &record->headers[i];
        if (header->value != names[BLACK] && header->value != names[WHITE] &&
            header->value != title)
            print_detail(setter, japanese ? header->key : psn_tag_of_key(header->key),
                         header->value);
    }
    if (setter->wording.handicap)
        print_detail(setter, japanese ? HEADER_HANDICAP : "Handicap",
                     start_name(handicap, japanese ? NAMES_OF_KIF : NAMES_OF_PSN));
    print_strategies(setter);
}

static void print_comment(Typesetter *setter, const Node *node) {
    if (!node->comment || setter->style->no_moves)
        return;
    for (const char *at = node->comment + record_mark(node).length; *at; at += *at == '\n') {
        const size_t length = strcspn(at, "\n");
        if (view_trimmed(at, at + length).length > 0) {
            flush_moves(setter, node->nesting);
            text_append_bytes(&setter->words, at, length);
            flush(setter, PARAGRAPH_COMMENT, node->nesting, &setter->words);
        }
        at += length;
    }
}

static void append_move(const Typesetter *setter, const Node *node, const Position *before,
                        Move previous, Text *text) {
    text_format(text, "%d.", node->ply);
    notation_append_move(setter->style->notation, before, node->move, previous, text);
}

// `before` is the position before the node's move.
static void print_diagram(Typesetter *setter, const Node *node, const Position *before,
                          const Position *position) {
    const PrintStyle *style = setter->style;
    const Diagram diagram = {position,
                             node->move,
                             style->kanji,
                             style->flipped,
                             setter->wording.handicap,
                             style->notation.western};
    Text move = {0};
    if (node->kind == NODE_MOVE)
        append_move(setter, node, before, NO_MOVE, &move);
    wording_append_caption(setter->wording, move.data, position->side, &setter->words);
    flush_moves(setter, 0);
    style->printer->diagram(setter->printout, &diagram, setter->words.data);
    text_clear(&setter->words);
    text_destroy(&move);
}

static void add_node(Typesetter *setter, const Node *node, const Position *before) {
    if (setter->style->no_moves)
        return;
    if (node->kind == NODE_FINISH) {
        flush_moves(setter, node->nesting);
        wording_append_finish(setter->wording, node->finish, &setter->moves);
        return;
    }
    // "同" is clear only right after the move that it points to.
    const Move previous =
        setter->moves.length > 0 ? setter->record->nodes[node->parent].move : NO_MOVE;
    text_append_char(&setter->moves, ' ');
    append_move(setter, node, before, previous, &setter->moves);
    if (node->comment)
        text_append_bytes(&setter->moves, node->comment, record_mark(node).length);
    if (node->kind == NODE_FOUL)
        text_append(&setter->moves, tr_if(setter->wording.japanese, " (illegal)"));
}

static void print_line(Typesetter *setter, NodeId first, Position position) {
    const Record *record = setter->record;
    const int nesting = record->nodes[first].nesting;
    for (NodeId id = first; id; id = record->nodes[id].next) {
        const Node *node = &record->nodes[id];
        const Position before = position;
        add_node(setter, node, &before);
        if (node->kind == NODE_MOVE) {
            position_play(&position, node->move);
            if (nesting == 0 && ply_selection_includes(&setter->style->selection, record, id))
                print_diagram(setter, node, &before, &position);
        }
        print_comment(setter, node);
        if (record->nodes[node->parent].next != id || setter->style->no_moves)
            continue;
        for (NodeId other = node->alternative; other; other = record->nodes[other].alternative) {
            flush_moves(setter, nesting);
            print_line(setter, other, before);
        }
    }
    flush_moves(setter, nesting);
}

void print_game(const PrintStyle *style, const Record *record, Printout *printout) {
    const Handicap handicap = handicap_of(&record->start);
    const Node *start = &record->nodes[START_NODE];
    Typesetter setter = {.style = style,
                         .record = record,
                         .printout = printout,
                         .wording = {style->kanji, handicap_gives_pieces(handicap)}};
    if (!style->no_headers)
        print_headers(&setter, handicap);
    // Moves from an unusual start cannot be followed without it.
    if (ply_selection_includes(&style->selection, record, START_NODE) ||
        (handicap == HANDICAP_COUNT && !style->no_moves))
        print_diagram(&setter, start, NULL, &record->start);
    print_comment(&setter, start);
    print_line(&setter, start->next, record->start);
    const Outcome by_rule = record_finish(record).ending ? NO_OUTCOME : audit_finish(record);
    if (by_rule.ending && !style->no_moves)
        wording_append_finish(setter.wording, by_rule, &setter.moves);
    flush_moves(&setter, 0);
    text_destroy(&setter.moves);
    text_destroy(&setter.words);
    text_destroy(&setter.tidied);
}
