// Fills the slots of page/page.html: the style, the scripts, and the review as JSON. The scripts
// know no rules and no notation, so each move comes with its words.
#include "analyze/outputs.h"

#include "analyze/annotate.h"
#include "analyze/judge.h"
#include "analyze/wording.h"
#include "record/json.h"
#include "record/scan.h"
#include "shogi/sfen.h"

extern const unsigned char page_html[], page_css[], dom_js[], review_js[], position_js[],
    board_js[], graph_js[], panels_js[], main_js[];

// Destroys the string.
static void write_member(const char *name, Text *string, Text *text) {
    text_format(text, "\"%s\":", name);
    json_append_string(text, text_string(string));
    text_append_char(text, ',');
    text_destroy(string);
}

static void write_move(const Position *position, Move move, Move previous, Text *text) {
    const Notation western = {.kind = NOTATION_WESTERN};
    const Notation japanese = {.kind = NOTATION_JAPANESE};
    text_format(text, "{\"usi\":\"%s\",\"western\":\"%s\",\"japanese\":\"%s\"}",
                sfen_of_move(move).text, notation_of_move(western, position, move, previous).text,
                notation_of_move(japanese, position, move, previous).text);
}

static void write_line(const Review *review, const Step *from, const Line *line, Text *text) {
    text_format(text, "{\"score\":\"%s\",\"rate\":%.2f,\"moves\":[", score_text(line->score).text,
                review_win_rate(review, line->score, BLACK));
    Position position = from->position;
    for (int i = 0; i < wording_line_length(line); i++) {
        text_append(text, i > 0 ? "," : "");
        write_move(&position, line->moves[i], i > 0 ? line->moves[i - 1] : from->move, text);
        position_play(&position, line->moves[i]);
    }
    text_append(text, "]}");
}

static void write_verdict(const Review *review, const Step *step, Text *text) {
    text_append(text, "\"move\":");
    write_move(&step[-1].position, step->move, step[-1].move, text);
    text_format(text, ",\"choice\":\"%s\",\"loss\":%.1f,\"mark\":\"%s\",",
                choice_name(step->choice), step->loss, mark_words(step->mark)->name);
    if (step->choice != CHOICE_OTHER || step->best.length == 0)
        return;
    text_append(text, "\"best\":");
    write_line(review, &step[-1], &step->best, text);
    text_append_char(text, ',');
}

static void write_comment(const Review *review, const Step *step, Text *text) {
    const Node *nodes = review->record->nodes;
    Text comment = {0};
    annotate_append_own_words(&nodes[step->node], &comment);
    // What is said of a resignation or a foul has no step of its own.
    for (NodeId id = nodes[step->node].next; id && nodes[id].kind != NODE_MOVE; id = nodes[id].next)
        if (nodes[id].comment)
            text_format(&comment, "%s%s", comment.length > 0 ? "\n" : "", nodes[id].comment);
    write_member("comment", &comment, text);
}

static void write_step(const Review *review, const Step *step, Text *text) {
    const Opinion *opinion = &step->opinion;
    text_append_char(text, '{');
    if (step > review->steps)
        write_verdict(review, step, text);
    write_comment(review, step, text);
    text_format(text, "\"scored\":%s,\"declares\":%s,\"depth\":%d,\"lines\":[",
                json_boolean(opinion->kind != OPINION_NONE),
                json_boolean(opinion->kind == OPINION_DECLARES), opinion->depth);
    write_line(review, step, &opinion->best, text);
    for (int i = 0; i < opinion->other_count; i++) {
        text_append_char(text, ',');
        write_line(review, step, &opinion->others[i], text);
    }
    text_append(text, "]}");
}

static void write_player(const Review *review, Color color, Text *text) {
    const Tally *tally = &review->tallies[color];
    text_append(text, "{\"name\":");
    json_append_string(text, review_player(review, color));
    text_format(text, ",\"best\":\"%.0f%%\",\"loss\":\"%.1f\",\"marks\":{",
                tally_best_percentage(tally), tally_mean_loss(tally));
    for (Mark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
        text_format(text, "%s\"%s\":%d", mark > MARK_INACCURACY ? "," : "", mark_words(mark)->name,
                    tally->marks[mark]);
    text_append(text, "}}");
}

static void write_facts(const Review *review, Text *text) {
    static const char *const keys[] = {HEADER_TITLE, HEADER_EVENT, HEADER_SITE, HEADER_START,
                                       HEADER_OPENING};
    Text string = {0};
    wording_result(review, &string);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (record_header(review->record, keys[i]))
            text_format(&string, " · %s", record_header(review->record, keys[i]));
    write_member("facts", &string, text);
    text_append(&string, text_string(&review->method));
    write_member("method", &string, text);
}

static void write_data(const Review *review, Text *text) {
    const NotationKind notation = review->settings->notation.kind;
    text_append_char(text, '{');
    write_facts(review, text);
    text_format(text, "\"start\":\"%s\",\"turningPoint\":%d,\"notation\":\"%s\",\"players\":[",
                sfen_of_position(&review->record->start).text, review->turning_point,
                notation == NOTATION_JAPANESE || notation == NOTATION_KIF ? "japanese" : "western");
    write_player(review, BLACK, text);
    text_append_char(text, ',');
    write_player(review, WHITE, text);
    text_append(text, "],\"steps\":[");
    for (int ply = 0; ply <= review->length; ply++) {
        text_append(text, ply > 0 ? ",\n" : "\n");
        write_step(review, &review->steps[ply], text);
    }
    text_append(text, "]}");
}

void page_write(const Review *review, Text *text) {
    const unsigned char *const scripts[] = {dom_js,   review_js, position_js, board_js,
                                            graph_js, panels_js, main_js};
    for (const char *at = (const char *)page_html; *at;) {
        if (scan_take(&at, "/* STYLE */"))
            text_append(text, (const char *)page_css);
        else if (scan_take(&at, "/* REVIEW */"))
            write_data(review, text);
        else if (scan_take(&at, "/* SCRIPTS */"))
            for (size_t i = 0; i < COUNT_OF(scripts); i++)
                text_append(text, (const char *)scripts[i]);
        else
            text_append_char(text, *at++);
    }
}
