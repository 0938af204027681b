#include "analyze/analyze.h"

#include "cli/printable.h"
#include "record/scan.h"

#include <math.h>

// Each row has two halves, so a half is five points of win rate.
enum { MOST_COLUMNS = 70, ROWS_A_SIDE = 5, HALVES_A_SIDE = 2 * ROWS_A_SIDE, LABEL_WIDTH = 6 };

typedef struct {
    int height; // in halves, negative when White leads
    MoveMark marks[COLOR_COUNT];
} GraphColumn;

// Column N shows the position after ply N * stride, and the marks of the moves that led there.
typedef struct {
    GraphColumn columns[MOST_COLUMNS];
    int count, stride;
} Graph;

static Graph plot(const Review *review) {
    Graph graph = {.stride = (review->length + MOST_COLUMNS - 2) / (MOST_COLUMNS - 1)};
    // Scores swing with the turn, so every column should have the same side to move.
    graph.stride += graph.stride > 1 && graph.stride % 2;
    for (int ply = 0; ply <= review->length; ply++) {
        const ReviewStep *step = &review->steps[ply];
        graph.count = (ply + graph.stride - 1) / graph.stride + 1;
        GraphColumn *column = &graph.columns[graph.count - 1];
        const double rate = review_win_rate(review, step->analysis.best.score, BLACK);
        column->height = (int)lround((rate - 50) * HALVES_A_SIDE / 50);
        if (step->mark > column->marks[step_mover(step)])
            column->marks[step_mover(step)] = step->mark;
    }
    return graph;
}

static void end_row(Text *text) {
    while (text->data[text->length - 1] == ' ')
        text->length--;
    text_append_char(text, '\n');
}

// Row 0 touches the middle.
static void write_row(const Graph *graph, Color side, int row, Text *text) {
    const char *label = row == ROWS_A_SIDE - 1      ? (side == BLACK ? "100%" : "0%")
                        : row == 0 && side == BLACK ? "50%"
                                                    : "";
    text_format(text, "%*s │", LABEL_WIDTH, label);
    for (int i = 0; i < graph->count; i++) {
        const int halves = graph->columns[i].height * (side == BLACK ? 1 : -1) - 2 * row;
        if (halves > 0)
            text_append(text, halves > 1 ? "█" : side == BLACK ? "▄" : "▀");
        else
            text_append_char(text, row == 0 && side == BLACK ? '_' : ' ');
    }
    end_row(text);
}

static void write_axis_label(const char *label, Text *text) {
    append_padded(text, LABEL_WIDTH, label);
    text_append(text, "  ");
}

static void write_marks(const Graph *graph, Color side, Text *text) {
    write_axis_label(tr(color_name(side)), text);
    for (int i = 0; i < graph->count; i++)
        text_append_char(text, mark_words(graph->columns[i].marks[side])->letter);
    end_row(text);
}

static void write_axis(const Review *review, const Graph *graph, Text *text) {
    enum { TICK_COLUMNS = 10 };
    write_axis_label(tr("move"), text);
    for (int i = 0; i < graph->count; i += TICK_COLUMNS)
        text_format(text, "%-*d", TICK_COLUMNS, review_move_number(review, i * graph->stride));
    end_row(text);
}

static void write_graph(const Review *review, Text *text) {
    const Graph graph = plot(review);
    write_marks(&graph, BLACK, text);
    for (int row = ROWS_A_SIDE - 1; row >= 0; row--)
        write_row(&graph, BLACK, row, text);
    for (int row = 0; row < ROWS_A_SIDE; row++)
        write_row(&graph, WHITE, row, text);
    write_marks(&graph, WHITE, text);
    write_axis(review, &graph, text);
    put_blanks(text, LABEL_WIDTH + 2);
    text_append(text, tr("Black's win rate"));
    for (MoveMark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
        text_format(text, "  %c %s", mark_words(mark)->letter, tr(mark_words(mark)->name));
    text_append_char(text, '\n');
}

enum { LABEL_COLUMNS = 16, FIGURE_COLUMNS = 9, MOVE_COLUMNS = 17, DROP_COLUMNS = 13 };

static void write_head(const Review *review, Text *text) {
    for (Color color = BLACK; color <= WHITE; color++) {
        if (!*review_player(review, color))
            continue;
        text_format(text, "%s: ", tr(color_name(color)));
        append_printable(text, review_player(review, color));
        text_append_char(text, '\n');
    }
    review_append_result(review, text);
    text_append(text, tr("\nAnalysed by "));
    engine_pool_describe(review->pool, text);
    text_append_char(text, '\n');
}

// A negative figure is not known.
static void write_figures(const char *label, int decimals, double black, double white, Text *text) {
    append_padded(text, -LABEL_COLUMNS, label);
    for (Color color = BLACK; color <= WHITE; color++) {
        const double figure = color == BLACK ? black : white;
        if (figure < 0)
            text_format(text, "%*s", FIGURE_COLUMNS, "-");
        else
            text_format(text, "%*.*f", FIGURE_COLUMNS, decimals, figure);
    }
    text_append_char(text, '\n');
}

static void write_summaries(const PlayerSummary *black, const PlayerSummary *white, Text *text) {
    text_append_char(text, '\n');
    append_padded(text, LABEL_COLUMNS + FIGURE_COLUMNS, tr(color_name(BLACK)));
    append_padded(text, FIGURE_COLUMNS, tr(color_name(WHITE)));
    text_append_char(text, '\n');
    write_figures(tr("moves"), 0, black->moves, white->moves, text);
    write_figures(tr("best move, %"), 0, black->judged ? black->best_percentage : -1,
                  white->judged ? white->best_percentage : -1, text);
    write_figures(tr("mean loss"), 1, black->judged ? black->mean_loss : -1,
                  white->judged ? white->mean_loss : -1, text);
    for (MoveMark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
        write_figures(tr(mark_words(mark)->plural), 0, black->marks[mark], white->marks[mark],
                      text);
}

static void write_marked_move(const Review *review, int ply, Notation notation, Text *text) {
    const ReviewStep *step = &review->steps[ply];
    Text cell = {0};
    text_format(text, "%4d %s  ", review_move_number(review, ply),
                tr(color_name(step_mover(step))));
    text_format(&cell, "%s%s", review_move_text(review, ply, step->move, notation).text,
                mark_words(step->mark)->symbol);
    text_append(text, cell.data);
    put_blanks(text, max_int(MOVE_COLUMNS + (notation.kind == NOTATION_KIF ? 2 : 0) -
                                 display_width(view_of(cell.data)),
                             1));
    append_padded(text, -12, tr(mark_words(step->mark)->name));
    text_clear(&cell);
    review_append_drop(review, step, &cell);
    append_padded(text, DROP_COLUMNS, text_string(&cell));
    text_format(text, tr("  best: %s"),
                review_move_text(review, ply, pv_first_move(&step->best), notation).text);
    if (step->mark == MARK_MISSED_MATE && step->best.score.plies > 0)
        text_format(text, tr(", mate in %d"), step->best.score.plies);
    text_append_char(text, '\n');
    text_destroy(&cell);
}

static void write_marked_moves(const Review *review, Notation notation, Text *text) {
    const char *gap = "\n";
    for (int ply = 1; ply <= review->length; ply++) {
        if (review->steps[ply].mark == MARK_NONE)
            continue;
        text_append(text, gap);
        gap = "";
        write_marked_move(review, ply, notation, text);
    }
    const int ply = review->turning_point;
    if (ply == 0)
        return;
    const ReviewStep *step = &review->steps[ply];
    text_format(text, tr("\nThe game turned at move %d, %s's %s.\n"),
                review_move_number(review, ply), tr(color_name(step_mover(step))),
                review_move_text(review, ply, step->move, notation).text);
}

static void write_last_position(const Review *review, Notation notation, Text *text) {
    const ReviewStep *last = &review->steps[review->length];
    const ScoredLine *line = &last->analysis.best;
    if (last->analysis.kind != ANALYSIS_SEARCHED)
        return;
    text_format(text, tr("\nAt the end: %s%s"), score_text(line->score).text,
                line->length > 0 ? "  " : "");
    notation_append_line(notation, &last->position, line->moves, pv_shown_length(line), last->move,
                         text);
    text_append_char(text, '\n');
}

void review_write_summary(const Review *review, Notation notation, Text *text) {
    write_head(review, text);
    if (review->length > 0) {
        text_append_char(text, '\n');
        write_graph(review, text);
        write_summaries(&review->summaries[BLACK], &review->summaries[WHITE], text);
        write_marked_moves(review, notation, text);
    }
    write_last_position(review, notation, text);
}

void review_write_brief(const Review *review, Text *text) {
    review_append_result(review, text);
    for (Color color = BLACK; color <= WHITE; color++) {
        const char *name = review_player(review, color);
        if (review->summaries[color].judged == 0)
            continue;
        text_append(text, "; ");
        append_printable(text, *name ? name : tr(color_name(color)));
        text_format(text, tr(": mean loss %.1f"), review->summaries[color].mean_loss);
    }
}
