#include "kifu/drawing.h"

#include "kifu/wrap.h"

#include <math.h>

enum { CELL = 22, LEFT = 19, TOP = 30, SIDE = FILE_COUNT * CELL };

#define MARK_SHADE 0.78

typedef struct {
    const Pen *pen;
    Printout *printout;
    const Diagram *diagram;
} Drawing;

static void draw_square(const Drawing *drawing, Point middle, double side, double thickness,
                        double fill) {
    const double half = side / 2;
    const Point corners[] = {{middle.x - half, middle.y - half},
                             {middle.x + half, middle.y - half},
                             {middle.x + half, middle.y + half},
                             {middle.x - half, middle.y + half}};
    drawing->pen->polygon(drawing->printout, corners, COUNT_OF(corners), thickness, fill);
}

// Shrinks the label to fit.
static void draw_label(const Drawing *drawing, Label label, double room) {
    Text fitted = {0};
    repertoire_append(&drawing->printout->repertoire, word_of(label.text), &fitted);
    label.text = text_string(&fitted);
    label.size = fmin(label.size, room / measure_string(label.text, measure_in_print));
    drawing->pen->label(drawing->printout, &label);
    text_destroy(&fitted);
}

static void draw_grid(const Drawing *drawing) {
    for (int i = 1; i < FILE_COUNT; i++) {
        const Point down[] = {{LEFT + i * CELL, TOP}, {LEFT + i * CELL, TOP + SIDE}};
        const Point across[] = {{LEFT, TOP + i * CELL}, {LEFT + SIDE, TOP + i * CELL}};
        drawing->pen->polygon(drawing->printout, down, 2, 0.4, NO_FILL);
        drawing->pen->polygon(drawing->printout, across, 2, 0.4, NO_FILL);
    }
    draw_square(drawing, (Point){LEFT + SIDE / 2.0, TOP + SIDE / 2.0}, SIDE, 1.2, NO_FILL);
    for (int row = 3; row < RANK_COUNT; row += 3)
        for (int column = 3; column < FILE_COUNT; column += 3)
            draw_square(drawing, (Point){LEFT + column * CELL, TOP + row * CELL}, 2.4, 0, INK);
    for (int i = 0; i < FILE_COUNT; i++) {
        const double along = (i + 0.5) * CELL;
        draw_label(
            drawing,
            (Label){diagram_file_name(drawing->diagram, i), {LEFT + along, TOP - 4}, .size = 8},
            CELL);
        draw_label(drawing,
                   (Label){diagram_rank_name(drawing->diagram, i),
                           {LEFT + SIDE + 8, TOP + along + 3},
                           .size = 8},
                   CELL);
    }
}

// A kanji shows its side by being upside down. A letter stays upright on a wedge that points at the
// enemy, black or white.
static void draw_piece(const Drawing *drawing, Piece piece, Point middle) {
    static const Point wedge[] = {{0, -9.6}, {6.8, -6.4}, {9, 9}, {-9, 9}, {-6.8, -6.4}};
    const Diagram *diagram = drawing->diagram;
    const char *name = diagram_piece_name(diagram, piece_type(piece));
    const double up = piece_color(piece) == diagram_bottom_side(diagram) ? 1 : -1;
    if (diagram->kanji) {
        draw_label(
            drawing,
            (Label){name, {middle.x, middle.y + up * 6.5}, .size = 17, .upside_down = up < 0},
            CELL);
        return;
    }
    Point corners[COUNT_OF(wedge)];
    for (size_t i = 0; i < COUNT_OF(wedge); i++)
        corners[i] = (Point){middle.x + wedge[i].x, middle.y + up * wedge[i].y};
    const bool is_black = piece_color(piece) == BLACK;
    drawing->pen->polygon(drawing->printout, corners, COUNT_OF(corners), 0.6,
                          is_black ? 0.15 : PAPER);
    draw_label(
        drawing,
        (Label){name, {middle.x, middle.y + 3.7 + up}, 11, is_black ? PAPER : INK, .bold = true},
        13);
}

static void draw_hand(const Drawing *drawing, Color color, double baseline) {
    Text hand = {0};
    diagram_append_hand(drawing->diagram, color, &hand);
    draw_label(drawing, (Label){hand.data, {LEFT, baseline}, 10, .from_left = true},
               DRAWING_WIDTH - LEFT);
    text_destroy(&hand);
}

void drawing_make(const Pen *pen, Printout *printout, const Diagram *diagram, const char *caption) {
    const Drawing drawing = {pen, printout, diagram};
    for (int row = 0; row < RANK_COUNT; row++) {
        for (int column = 0; column < FILE_COUNT; column++) {
            const Square square = diagram_square(diagram, column, row);
            const Point middle = {LEFT + (column + 0.5) * CELL, TOP + (row + 0.5) * CELL};
            if (diagram_marks(diagram, square))
                draw_square(&drawing, middle, CELL, 1.6, MARK_SHADE);
            if (diagram->position->board[square] != NO_PIECE)
                draw_piece(&drawing, diagram->position->board[square], middle);
        }
    }
    draw_grid(&drawing);
    draw_hand(&drawing, color_other(diagram_bottom_side(diagram)), TOP - 17);
    draw_hand(&drawing, diagram_bottom_side(diagram), TOP + SIDE + 14);
    draw_label(&drawing, (Label){caption, {LEFT + SIDE / 2.0, TOP + SIDE + 29}, 10, .bold = true},
               SIDE);
}
