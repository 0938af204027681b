#include "review/review.h"

#include "os/memory.h"
#include "record/evaluation.h"
#include "record/scan.h"

#include <stdlib.h>
#include <string.h>

// Starts each line of ours, before the engine's number. No GUI looks for a score in such a line.
#define TAG "[tokin-analyze] "

// ShogiGUI numbers the engines of a record, and names them before the first move.
#define ENGINES "*Engines "
#define ANALYSIS "*解析 "
#define REPEATED_SCORE "#評価値="

static const Notation japanese = {.kind = NOTATION_JAPANESE};

typedef struct {
    const Review *review;
    Record *record;
    Format format;
    int engine; // its number
} Annotator;

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

// The number after the prefix, or -1.
static int number_after(const char *line, const char *prefix) {
    int number;
    return scan_take(&line, prefix) && scan_number(&line, &number) ? number : -1;
}

static int first_free_number(const Record *record) {
    static const char *const prefixes[] = {ENGINES, ANALYSIS, "*対局 ", "*検討 ", "*候補手 "};
    int last = -1;
    for (const Node *node = record->nodes; node < record->nodes + record->node_count; node++) {
        last = max_int(last, node->evaluation ? node->evaluation->engine : -1);
        for (const char *line = node->comment; line; line = next_line(line))
            for (size_t i = 0; i < COUNT_OF(prefixes); i++)
                last = max_int(last, number_after(line, prefixes[i]));
    }
    return last + 1;
}

// The number from an earlier run with this engine, or else a new one.
static int claim_number(const Review *review) {
    Record *record = review->record;
    Text name = {0};
    text_format(&name, " %s (tokin-analyze)", text_string(&review->pool->engine_name));
    int number = -1;
    for (const char *line = record->nodes[START_NODE].comment; line; line = next_line(line))
        if (number_after(line, ENGINES) >= 0 &&
            starts_with(line + strspn(line + strlen(ENGINES), "0123456789") + strlen(ENGINES),
                        name.data))
            number = number_after(line, ENGINES);
    if (number < 0) {
        Text line = {0};
        number = first_free_number(record);
        text_format(&line, ENGINES "%d%s", number, name.data);
        record_add_comment(record, START_NODE, view_of(line.data));
        text_destroy(&line);
    }
    text_destroy(&name);
    return number;
}

// Of a line that starts with ANALYSIS, or -1.
static int candidate_rank(const char *line) {
    line += strlen(ANALYSIS);
    return number_after(line + strspn(line, "0123456789 "), "候補");
}

// Leaves out the analysis of one engine, or for -1 that of all.
static void append_without(const char *comment, int engine, Text *text) {
    bool is_first = true;
    bool follows_score = false;
    bool follows_list = false;
    for (const char *line = comment; line; line = next_line(line)) {
        const bool is_score =
            engine < 0 ? starts_with(line, ANALYSIS) : number_after(line, ANALYSIS) == engine;
        const bool is_remark = engine < 0 ? starts_with(line, TAG) || starts_with(line, ENGINES)
                                          : number_after(line, TAG "(") == engine;
        const bool is_sequel = (follows_score && starts_with(line, "#詰み=")) ||
                               (follows_list && starts_with(line, REPEATED_SCORE));
        if (!is_score && !is_remark && !is_sequel) {
            text_append(text, is_first ? "" : "\n");
            text_append_bytes(text, line, strcspn(line, "\n"));
            is_first = false;
        }
        follows_score = is_score;
        follows_list = is_score && candidate_rank(line) > 1;
    }
}

void review_append_own_words(const Node *node, Text *text) {
    append_without(node->comment, -1, text);
}

static void remove_earlier_run(const Annotator *annotator, NodeId id) {
    Node *node = &annotator->record->nodes[id];
    Text rest = {0};
    append_without(node->comment, annotator->engine, &rest);
    free(node->comment);
    node->comment = rest.data ? memory_copy_string(rest.data) : NULL;
    text_destroy(&rest);
}

static Text begin_remark(const Annotator *annotator) {
    Text text = {0};
    text_format(&text, TAG "(%d) ", annotator->engine);
    return text;
}

// Destroys the text.
static void add_comment(const Annotator *annotator, NodeId id, Text *text) {
    record_add_comment(annotator->record, id, (StringView){text->data, text->length});
    text_destroy(text);
}

// A node holds one evaluation, so the one that it has moves into the comment, in the same words.
static void make_room(const Annotator *annotator, const ReviewStep *step) {
    Node *node = &annotator->record->nodes[step->node];
    if (node->evaluation) {
        Text text = {0};
        evaluation_format_comment(node->evaluation, &step->position, &text);
        add_comment(annotator, step->node, &text);
    }
    free(node->evaluation);
    node->evaluation = NULL;
}

static Evaluation evaluation_of(const Annotator *annotator, const Analysis *analysis,
                                const ScoredLine *line) {
    Evaluation evaluation = {.is_analysis = true,
                             .engine = annotator->engine,
                             .score = line->score,
                             .depth = analysis->depth,
                             .selective_depth = analysis->selective_depth,
                             .nodes = analysis->nodes,
                             .milliseconds = analysis->milliseconds,
                             .line_length = line->length};
    memcpy(evaluation.line, line->moves, sizeof evaluation.line);
    return evaluation;
}

// ShogiGUI lists the candidates in their order, but ShogiHome graphs the last score of a comment,
// so the best is repeated at the end. CSA has a place of its own for the best.
static void add_lines(const Annotator *annotator, const ReviewStep *step) {
    const Analysis *analysis = &step->analysis;
    if (analysis->kind == ANALYSIS_NONE)
        return;
    const Evaluation best = evaluation_of(annotator, analysis, &analysis->best);
    const bool is_list = analysis->other_count > 0 && annotator->format != FORMAT_CSA;
    Text text = {0};
    if (is_list)
        evaluation_format_comment(&best, &step->position, &text);
    for (int i = 0; i < analysis->other_count; i++) {
        const Evaluation other = evaluation_of(annotator, analysis, &analysis->others[i]);
        text_append(&text, text.length > 0 ? "\n" : "");
        evaluation_format_candidate(&other, i + 2, &step->position, &text);
    }
    if (is_list)
        text_format(&text, "\n" REPEATED_SCORE "%d", best.score.value);
    else
        record_set_evaluation(annotator->record, step->node, &best);
    if (text.length > 0)
        add_comment(annotator, step->node, &text);
}

static void add_overview(const Annotator *annotator) {
    Text text = begin_remark(annotator);
    engine_pool_describe(annotator->review->pool, &text);
    add_comment(annotator, START_NODE, &text);
    for (Color color = BLACK; color <= WHITE; color++) {
        const PlayerSummary *summary = &annotator->review->summaries[color];
        if (summary->judged == 0)
            continue;
        text = begin_remark(annotator);
        text_format(&text, tr("%s: best move %.0f%%, mean loss %.1f"), tr(color_name(color)),
                    summary->best_percentage, summary->mean_loss);
        for (MoveMark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
            text_format(&text, tr(", %s %d"), tr(mark_words(mark)->plural), summary->marks[mark]);
        add_comment(annotator, START_NODE, &text);
    }
}

static void add_mark(const Annotator *annotator, int ply) {
    const Review *review = annotator->review;
    const ReviewStep *step = &review->steps[ply];
    const MarkWords *words = mark_words(step->mark);
    Text text = begin_remark(annotator);
    text_format(&text, tr("%s %s (%s): "), words->symbol, words->name, words->japanese);
    text_append(&text, step->mark == MARK_MISSED_MATE ? "" : tr("win rate "));
    review_append_drop(review, step, &text);
    text_format(&text, tr(". Best: %s.%s"),
                review_move_text(review, ply, pv_first_move(&step->best), japanese).text,
                ply == review->turning_point ? tr(" The game turned here.") : "");
    add_comment(annotator, step->node, &text);
}

// Where the record has the moves already, it gets no second copy of them.
static void add_better_line(const Annotator *annotator, const ReviewStep *step) {
    const ScoredLine *line = &step->best;
    NodeId id = step[-1].node;
    for (int i = 0; i < pv_shown_length(line); i++) {
        const NodeId known = record_find_move(annotator->record, id, line->moves[i]);
        id = known ? known : record_add_move(annotator->record, id, line->moves[i]);
        if (i > 0)
            continue;
        Text text = begin_remark(annotator);
        text_format(&text, tr("Better line: %s"), score_text(line->score).text);
        remove_earlier_run(annotator, id);
        add_comment(annotator, id, &text);
    }
}

void review_annotate(const Review *review, Format format) {
    Annotator annotator = {review, review->record, format, 0};
    make_room(&annotator, review->steps);
    annotator.engine = claim_number(review);
    for (int ply = 0; ply <= review->length; ply++) {
        const ReviewStep *step = &review->steps[ply];
        make_room(&annotator, step);
        remove_earlier_run(&annotator, step->node);
        if (ply == 0)
            add_overview(&annotator);
        if (step->mark != MARK_NONE) {
            add_mark(&annotator, ply);
            add_better_line(&annotator, step);
        }
        add_lines(&annotator, step);
    }
}
