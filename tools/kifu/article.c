#include "kifu/article.h"

#include "kifu/wording.h"
#include "record/audit.h"
#include "record/psn.h"
#include "record/scan.h"
#include "record/start.h"
#include "record/strategy.h"

#include <string.h>

typedef struct {
    const ArticleStyle *style;
    const Record *record;
    Printout *printout;
    Wording wording;
    Text moves; // those not yet printed
    Text words, tidied;
} Article;

// Prints what is in `text`, and empties it.
static void flush(Article *article, ParagraphKind kind, int nesting, Text *text) {
    Text *tidied = &article->tidied;
    text_clear(tidied);
    const char *at = text_string(text);
    for (Word word; (word = word_next(&at)).length > 0;) {
        if (tidied->length > 0)
            text_append_char(tidied, ' ');
        repertoire_append(&article->printout->repertoire, word, tidied);
    }
    if (tidied->length > 0)
        article->style->printer->paragraph(
            article->printout, &(Paragraph){kind, min_int(nesting, MAX_INDENT), tidied->data});
    text_clear(text);
}

static void flush_moves(Article *article, int nesting) {
    flush(article, PARAGRAPH_MOVES, nesting, &article->moves);
}

static void print_detail(Article *article, const char *key, const char *value) {
    text_format(&article->words, "%s%s%s", key, article->wording.japanese ? "：" : ": ", value);
    flush(article, PARAGRAPH_DETAIL, 0, &article->words);
}

static void print_strategies(Article *article) {
    const bool japanese = article->wording.japanese;
    const Strategies played = strategies_of(article->record);
    if (played.opening && !record_header(article->record, HEADER_OPENING))
        print_detail(article, japanese ? HEADER_OPENING : "Opening",
                     strategy_name(played.opening, japanese));
    for (Color color = BLACK; color <= WHITE; color++) {
        if (!played.castles[color])
            continue;
        text_format(&article->words, japanese ? "%sの囲い：%s" : "%s's castle: %s",
                    wording_side(article->wording, color),
                    strategy_name(played.castles[color], japanese));
        flush(article, PARAGRAPH_DETAIL, 0, &article->words);
    }
}

static void print_headers(Article *article, Handicap handicap) {
    const Record *record = article->record;
    const bool japanese = article->wording.japanese;
    const char *names[COLOR_COUNT] = {record_header(record, HEADER_BLACK),
                                      record_header(record, HEADER_WHITE)};
    const char *title = record_header(record, HEADER_TITLE);
    if (names[BLACK] || names[WHITE]) {
        text_format(&article->words, japanese ? "▲%s　△%s" : "%s - %s",
                    names[BLACK] ? names[BLACK] : "?", names[WHITE] ? names[WHITE] : "?");
        title = NULL;
    } else {
        text_append(&article->words, title ? title : japanese ? "棋譜" : "Game record");
    }
    flush(article, PARAGRAPH_TITLE, 0, &article->words);
    for (size_t i = 0; i < record->header_count; i++) {
        const Header *header = &record->headers[i];
        if (header->value != names[BLACK] && header->value != names[WHITE] &&
            header->value != title)
            print_detail(article, japanese ? header->key : psn_tag_of_key(header->key),
                         header->value);
    }
    if (article->wording.handicap)
        print_detail(article, japanese ? HEADER_HANDICAP : "Handicap",
                     start_name(handicap, japanese ? NAMES_OF_KIF : NAMES_OF_PSN));
    print_strategies(article);
}

static void print_comment(Article *article, const Node *node) {
    if (!node->comment || article->style->no_moves)
        return;
    for (const char *at = node->comment + record_mark(node).length; *at; at += *at == '\n') {
        const size_t length = strcspn(at, "\n");
        if (word_trimmed(at, at + length).length > 0) {
            flush_moves(article, node->nesting);
            text_append_bytes(&article->words, at, length);
            flush(article, PARAGRAPH_COMMENT, node->nesting, &article->words);
        }
        at += length;
    }
}

static void append_move(const Article *article, const Node *node, const Position *before,
                        Move previous, Text *text) {
    text_format(text, "%d.", node->ply);
    notation_append_move(article->style->notation, before, node->move, previous, text);
}

// `before` is the position before the node's move.
static void print_diagram(Article *article, const Node *node, const Position *before,
                          const Position *position) {
    const ArticleStyle *style = article->style;
    const Diagram diagram = {position,
                             node->move,
                             style->kanji,
                             style->flipped,
                             article->wording.handicap,
                             style->notation.western};
    Text move = {0};
    if (node->kind == NODE_MOVE)
        append_move(article, node, before, NO_MOVE, &move);
    wording_append_caption(article->wording, move.data, position->side, &article->words);
    flush_moves(article, 0);
    style->printer->diagram(article->printout, &diagram, article->words.data);
    text_clear(&article->words);
    text_destroy(&move);
}

static void add_node(Article *article, const Node *node, const Position *before) {
    if (article->style->no_moves)
        return;
    if (node->kind == NODE_FINISH) {
        flush_moves(article, node->nesting);
        wording_append_finish(article->wording, node->finish, &article->moves);
        return;
    }
    // "同" is clear only right after the move that it points to.
    const Move previous =
        article->moves.length > 0 ? article->record->nodes[node->parent].move : NO_MOVE;
    text_append_char(&article->moves, ' ');
    append_move(article, node, before, previous, &article->moves);
    if (node->comment)
        text_append_bytes(&article->moves, node->comment, record_mark(node).length);
    if (node->kind == NODE_FOUL)
        text_append(&article->moves, article->wording.japanese ? "（反則）" : " (illegal)");
}

static void print_line(Article *article, NodeId first, Position position) {
    const Record *record = article->record;
    const int nesting = record->nodes[first].nesting;
    for (NodeId id = first; id; id = record->nodes[id].next) {
        const Node *node = &record->nodes[id];
        const Position before = position;
        add_node(article, node, &before);
        if (node->kind == NODE_MOVE) {
            position_play(&position, node->move);
            if (nesting == 0 && points_include(&article->style->points, record, id))
                print_diagram(article, node, &before, &position);
        }
        print_comment(article, node);
        if (record->nodes[node->parent].next != id || article->style->no_moves)
            continue;
        for (NodeId other = node->alternative; other; other = record->nodes[other].alternative) {
            flush_moves(article, nesting);
            print_line(article, other, before);
        }
    }
    flush_moves(article, nesting);
}

void article_print(const ArticleStyle *style, const Record *record, Printout *printout) {
    const Handicap handicap = handicap_of(&record->start);
    const Node *start = &record->nodes[START_NODE];
    Article article = {.style = style,
                       .record = record,
                       .printout = printout,
                       .wording = {style->kanji, handicap_gives_pieces(handicap)}};
    if (!style->no_headers)
        print_headers(&article, handicap);
    // Moves from an unusual start cannot be followed without it.
    if (points_include(&style->points, record, START_NODE) ||
        (handicap == HANDICAP_COUNT && !style->no_moves))
        print_diagram(&article, start, NULL, &record->start);
    print_comment(&article, start);
    print_line(&article, start->next, record->start);
    const Finish by_rule = record_finish(record).reason ? NO_FINISH : audit_finish(record);
    if (by_rule.reason && !style->no_moves)
        wording_append_finish(article.wording, by_rule, &article.moves);
    flush_moves(&article, 0);
    text_destroy(&article.moves);
    text_destroy(&article.words);
    text_destroy(&article.tidied);
}
