#include "analyze/annotate.h"

#include "analyze/judge.h"
#include "analyze/wording.h"
#include "os/memory.h"
#include "record/evaluation.h"
#include "record/scan.h"

#include <stdlib.h>
#include <string.h>

// Starts each line of ours. No GUI looks for a score in such a line.
#define TAG "[" PROGRAM_NAME "] "

static const Notation japanese = {.kind = NOTATION_JAPANESE};

void annotate_append_own_words(const Node *node, Text *text) {
    bool is_first = true;
    for (const char *line = node->comment; line;) {
        const size_t length = strcspn(line, "\n");
        if (!starts_with(line, TAG)) {
            text_append(text, is_first ? "" : "\n");
            text_append_bytes(text, line, length);
            is_first = false;
        }
        line = line[length] ? line + length + 1 : NULL;
    }
}

static void remove_our_lines(Node *node) {
    if (!node->comment || !strstr(node->comment, TAG))
        return;
    Text rest = {0};
    annotate_append_own_words(node, &rest);
    free(node->comment);
    node->comment = rest.data ? memory_copy_string(rest.data) : NULL;
    text_destroy(&rest);
}

// Destroys the text.
static void add_comment(Record *record, NodeId id, Text *text) {
    record_add_comment(record, id, (Word){text->data, text->length});
    text_destroy(text);
}

// A node holds one evaluation, so what a player thought during the game moves into the comment, in
// the same words.
static void keep_players_evaluation(Record *record, const Step *step) {
    Node *node = &record->nodes[step->node];
    if (node->evaluation && !node->evaluation->is_analysis) {
        Text text = {0};
        evaluation_format_comment(node->evaluation, &step->position, &text);
        add_comment(record, step->node, &text);
    }
    free(node->evaluation);
    node->evaluation = NULL;
}

static void add_evaluation(Record *record, const Step *step) {
    const Opinion *opinion = &step->opinion;
    Evaluation evaluation = {.is_analysis = true,
                             .score = opinion->best.score.value,
                             .mate = score_mate(opinion->best.score),
                             .depth = opinion->depth,
                             .selective_depth = opinion->selective_depth,
                             .nodes = opinion->nodes,
                             .milliseconds = opinion->milliseconds,
                             .line_length = opinion->best.length};
    memcpy(evaluation.line, opinion->best.moves, sizeof evaluation.line);
    record_set_evaluation(record, step->node, &evaluation);
}

static void add_other_lines(Record *record, const Step *step) {
    for (int i = 0; i < step->opinion.other_count; i++) {
        const Line *line = &step->opinion.others[i];
        Text text = {0};
        text_format(&text, TAG "Line %d: %s ", i + 2, score_text(line->score).text);
        notation_append_line(japanese, &step->position, line->moves, wording_line_length(line),
                             step->move, &text);
        add_comment(record, step->node, &text);
    }
}

static void add_overview(const Review *review) {
    Text text = {0};
    text_format(&text, TAG "%s", text_string(&review->method));
    for (Color color = BLACK; color <= WHITE && review->length > 0; color++) {
        const Tally *tally = &review->tallies[color];
        text_format(&text, "\n" TAG "%s: best move %.0f%%, mean loss %.1f", color_name(color),
                    tally_best_percentage(tally), tally_mean_loss(tally));
        for (Mark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
            text_format(&text, ", %s %d", mark_words(mark)->plural, tally->marks[mark]);
    }
    add_comment(review->record, START_NODE, &text);
}

static void add_mark(const Review *review, int ply) {
    const Step *step = &review->steps[ply];
    const MarkWords *words = mark_words(step->mark);
    Text text = {0};
    text_format(&text, TAG "%s %s (%s): win rate ", words->symbol, words->name, words->japanese);
    wording_drop(review, step, &text);
    text_format(&text, ". Best: %s.%s",
                wording_move(review, ply, line_first_move(&step->best), japanese).text,
                ply == review->turning_point ? " The game turned here." : "");
    add_comment(review->record, step->node, &text);
}

// Where the record has the moves already, it gets no second copy of them.
static void add_better_line(Record *record, const Step *step) {
    const Line *line = &step->best;
    NodeId id = step[-1].node;
    for (int i = 0; i < wording_line_length(line); i++) {
        const NodeId known = record_find_move(record, id, line->moves[i]);
        id = known ? known : record_add_move(record, id, line->moves[i]);
        if (i > 0)
            continue;
        Text text = {0};
        text_format(&text, TAG "Better line: %s", score_text(line->score).text);
        remove_our_lines(&record->nodes[id]);
        add_comment(record, id, &text);
    }
}

void annotate_record(const Review *review) {
    Record *record = review->record;
    for (int ply = 0; ply <= review->length; ply++) {
        const Step *step = &review->steps[ply];
        remove_our_lines(&record->nodes[step->node]);
        keep_players_evaluation(record, step);
        if (ply == 0)
            add_overview(review);
        if (step->mark != MARK_NONE) {
            add_mark(review, ply);
            add_better_line(record, step);
        }
        add_other_lines(record, step);
        if (step->opinion.kind != OPINION_NONE)
            add_evaluation(record, step);
    }
}
