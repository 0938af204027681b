#include "analyze/outputs.h"

#include "analyze/judge.h"
#include "analyze/printing.h"
#include "analyze/wording.h"

enum { LABEL_COLUMNS = 16, TALLY_COLUMNS = 9, MOVE_COLUMNS = 17, DROP_COLUMNS = 13 };

static void write_head(const Review *review, Text *text) {
    for (Color color = BLACK; color <= WHITE; color++) {
        if (!*review_player(review, color))
            continue;
        text_format(text, "%s: ", color_name(color));
        append_printable(text, review_player(review, color));
        text_append_char(text, '\n');
    }
    wording_result(review, text);
    text_format(text, "\nAnalysed by %s\n", text_string(&review->method));
}

static void write_tally_row(const char *label, int decimals, double black, double white,
                            Text *text) {
    text_format(text, "%-*s%*.*f%*.*f\n", LABEL_COLUMNS, label, TALLY_COLUMNS, decimals, black,
                TALLY_COLUMNS, decimals, white);
}

static void write_tallies(const Tally *black, const Tally *white, Text *text) {
    text_format(text, "\n%*s%*s\n", LABEL_COLUMNS + TALLY_COLUMNS, color_name(BLACK), TALLY_COLUMNS,
                color_name(WHITE));
    write_tally_row("moves", 0, black->moves, white->moves, text);
    write_tally_row("best move, %", 0, tally_best_percentage(black), tally_best_percentage(white),
                    text);
    write_tally_row("mean loss", 1, tally_mean_loss(black), tally_mean_loss(white), text);
    for (Mark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
        write_tally_row(mark_words(mark)->plural, 0, black->marks[mark], white->marks[mark], text);
}

static void write_marked_move(const Review *review, int ply, Text *text) {
    const Step *step = &review->steps[ply];
    const Notation notation = review->settings->notation;
    Text cell = {0};
    text_format(text, "%4d %s  ", ply, color_name(step_mover(step)));
    text_format(&cell, "%s%s", wording_move(review, ply, step->move, notation).text,
                mark_words(step->mark)->symbol);
    append_cell(text, text_string(&cell), MOVE_COLUMNS + (notation.kind == NOTATION_KIF ? 2 : 0));
    text_format(text, "%-12s", mark_words(step->mark)->name);
    text_clear(&cell);
    wording_drop(review, step, &cell);
    text_format(text, "%*s  best: %s", DROP_COLUMNS, text_string(&cell),
                wording_move(review, ply, line_first_move(&step->best), notation).text);
    if (step->mark == MARK_MISSED_MATE && step->best.score.plies > 0)
        text_format(text, ", mate in %d", step->best.score.plies);
    text_append_char(text, '\n');
    text_destroy(&cell);
}

static void write_marked_moves(const Review *review, Text *text) {
    const char *gap = "\n";
    for (int ply = 1; ply <= review->length; ply++) {
        if (review->steps[ply].mark == MARK_NONE)
            continue;
        text_append(text, gap);
        gap = "";
        write_marked_move(review, ply, text);
    }
    const int ply = review->turning_point;
    if (ply == 0)
        return;
    const Step *step = &review->steps[ply];
    text_format(text, "\nThe game turned at move %d, %s's %s.\n", ply, color_name(step_mover(step)),
                wording_move(review, ply, step->move, review->settings->notation).text);
}

static void write_last_position(const Review *review, Text *text) {
    const Step *last = &review->steps[review->length];
    const Line *line = &last->opinion.best;
    if (last->opinion.kind != OPINION_SEARCHED)
        return;
    text_format(text, "\nAt the end: %s%s", score_text(line->score).text,
                line->length > 0 ? "  " : "");
    notation_append_line(review->settings->notation, &last->position, line->moves,
                         wording_line_length(line), last->move, text);
    text_append_char(text, '\n');
}

void summary_write(const Review *review, Text *text) {
    write_head(review, text);
    if (review->length > 0) {
        text_append_char(text, '\n');
        graph_write(review, text);
        write_tallies(&review->tallies[BLACK], &review->tallies[WHITE], text);
        write_marked_moves(review, text);
    }
    write_last_position(review, text);
}
