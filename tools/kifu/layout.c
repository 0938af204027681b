#include "kifu/layout.h"

#include <math.h>
#include <string.h>

static bool is_among(uint32_t character, const uint32_t *set) {
    while (*set && *set != character)
        set++;
    return *set;
}

bool wrap_may_break(const Paragraph *paragraph, uint32_t before, uint32_t after) {
    return paragraph->kind != PARAGRAPH_MOVES && before > ' ' && after > ' ' &&
           (before >= 0x3000 || after >= 0x3000) &&
           !is_among(after, U"、。，．）」』！？ー,.)!?") && !is_among(before, U"（「『(▲△☗☖");
}

StringView wrap_next_line(const Paragraph *paragraph, const char **cursor, double room,
                          Measure measure) {
    const char *start = *cursor;
    const char *end = start;
    const char *last_break = NULL;
    uint32_t before = 0;
    for (const char *at = start; *at; end = at) {
        const uint32_t character = utf8_next(&at);
        if (character == ' ' || wrap_may_break(paragraph, before, character))
            last_break = end;
        room -= measure(character);
        if (room < 0 && end > start) {
            end = last_break ? last_break : end;
            break;
        }
        before = character;
    }
    *cursor = end + (*end == ' ');
    return (StringView){start, (size_t)(end - start)};
}

double measure_in_print(uint32_t character) {
    if (character > 0xff)
        return 1;
    if (strchr(" .,:;!'|()-ijlftrI", (int)character))
        return 0.36;
    if (strchr("mwMW@%", (int)character))
        return 0.96;
    return character >= 'A' && character <= 'Z' ? 0.76 : 0.62;
}

double measure_string(const char *string, Measure measure) {
    double width = 0;
    while (*string)
        width += measure(utf8_next(&string));
    return width;
}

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
static void draw_label(const Drawing *drawing, DrawnText label, double room) {
    Text fitted = {0};
    font_coverage_append(&drawing->printout->coverage, view_of(label.text), &fitted);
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
            (DrawnText){diagram_file_name(drawing->diagram, i), {LEFT + along, TOP - 4}, .size = 8},
            CELL);
        draw_label(drawing,
                   (DrawnText){diagram_rank_name(drawing->diagram, i),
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
            (DrawnText){name, {middle.x, middle.y + up * 6.5}, .size = 17, .upside_down = up < 0},
            CELL);
        return;
    }
    Point corners[COUNT_OF(wedge)];
    for (size_t i = 0; i < COUNT_OF(wedge); i++)
        corners[i] = (Point){middle.x + wedge[i].x, middle.y + up * wedge[i].y};
    const bool is_black = piece_color(piece) == BLACK;
    drawing->pen->polygon(drawing->printout, corners, COUNT_OF(corners), 0.6,
                          is_black ? 0.15 : PAPER);
    draw_label(drawing,
               (DrawnText){
                   name, {middle.x, middle.y + 3.7 + up}, 11, is_black ? PAPER : INK, .bold = true},
               13);
}

static void draw_hand(const Drawing *drawing, Color color, double baseline) {
    Text hand = {0};
    diagram_append_hand(drawing->diagram, color, &hand);
    draw_label(drawing, (DrawnText){hand.data, {LEFT, baseline}, 10, .from_left = true},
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
    draw_label(&drawing,
               (DrawnText){caption, {LEFT + SIDE / 2.0, TOP + SIDE + 29}, 10, .bold = true}, SIDE);
}

void column_set_paragraph(const Column *column, Printout *printout, const Paragraph *paragraph) {
    const bool is_title = paragraph->kind == PARAGRAPH_TITLE;
    const double size = is_title ? 14 : 10;
    const double left = 16 * paragraph->indent;
    const double leading = 1.4 * size;
    double above = is_title && printout->used > 0 ? 18 : paragraph->kind == PARAGRAPH_MOVES ? 4 : 0;
    Text line = {0};
    for (const char *at = paragraph->text; *at; above = 0) {
        const StringView word =
            wrap_next_line(paragraph, &at, (column->width - left) / size, measure_in_print);
        text_clear(&line);
        text_append_bytes(&line, word.start, word.length);
        const double top = column->take(printout, above + leading) + above;
        column->pen->label(printout, &(DrawnText){line.data,
                                                  {left, top + size},
                                                  size,
                                                  .bold = paragraph_is_bold(paragraph),
                                                  .from_left = true});
        printout->widest =
            fmax(printout->widest, left + size * measure_string(line.data, measure_in_print));
    }
    text_destroy(&line);
}
