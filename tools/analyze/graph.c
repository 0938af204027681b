#include "analyze/outputs.h"

#include "analyze/wording.h"
#include "record/scan.h"

#include <math.h>

// Each row has two halves, so a half is five points of win rate.
enum { MOST_COLUMNS = 70, ROWS_A_SIDE = 5, HALVES_A_SIDE = 2 * ROWS_A_SIDE, LABEL_WIDTH = 6 };

typedef struct {
    int height; // in halves, negative when White leads
    Mark marks[COLOR_COUNT];
} Column;

// Column N shows the position after ply N * stride, and the marks of the moves that led there.
typedef struct {
    Column columns[MOST_COLUMNS];
    int count, stride;
} Graph;

static Graph plot(const Review *review) {
    Graph graph = {.stride = (review->length + MOST_COLUMNS - 2) / (MOST_COLUMNS - 1)};
    // Scores swing with the turn, so every column should have the same side to move.
    graph.stride += graph.stride > 1 && graph.stride % 2;
    for (int ply = 0; ply <= review->length; ply++) {
        const Step *step = &review->steps[ply];
        graph.count = (ply + graph.stride - 1) / graph.stride + 1;
        Column *column = &graph.columns[graph.count - 1];
        const double rate = review_win_rate(review, step->opinion.best.score, BLACK);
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

static void write_marks(const Graph *graph, Color side, Text *text) {
    text_format(text, "%*s  ", LABEL_WIDTH, color_name(side));
    for (int i = 0; i < graph->count; i++)
        text_append_char(text, mark_words(graph->columns[i].marks[side])->letter);
    end_row(text);
}

static void write_axis(const Graph *graph, Text *text) {
    enum { TICK_COLUMNS = 10 };
    text_format(text, "%*s  ", LABEL_WIDTH, "move");
    for (int i = 0; i < graph->count; i += TICK_COLUMNS)
        text_format(text, "%-*d", TICK_COLUMNS, i * graph->stride);
    end_row(text);
}

void graph_write(const Review *review, Text *text) {
    const Graph graph = plot(review);
    write_marks(&graph, BLACK, text);
    for (int row = ROWS_A_SIDE - 1; row >= 0; row--)
        write_row(&graph, BLACK, row, text);
    for (int row = 0; row < ROWS_A_SIDE; row++)
        write_row(&graph, WHITE, row, text);
    write_marks(&graph, WHITE, text);
    write_axis(&graph, text);
    put_blanks(text, LABEL_WIDTH + 2);
    text_append(text, "Black's win rate");
    for (Mark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
        text_format(text, "  %c %s", mark_words(mark)->letter, mark_words(mark)->name);
    text_append_char(text, '\n');
}
