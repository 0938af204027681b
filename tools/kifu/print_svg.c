#include "kifu/layout.h"

#include <math.h>

enum { WIDTH = 460, MARGIN = 6 };

static void append_escaped(Text *text, const char *string) {
    while (*string) {
        const uint32_t character = utf8_next(&string);
        if (character == '<' || character == '>' || character == '&')
            text_format(text, "&#%u;", character);
        else if (character == 0xfffe || character == 0xffff) // XML has no way to hold these
            utf8_append(text, REPLACEMENT_CHARACTER);
        else
            utf8_append(text, character);
    }
}

static void append_fill(Text *text, double shade) {
    if (shade == NO_FILL)
        text_append(text, " fill=\"none\"");
    else if (shade != INK)
        text_format(text, " fill=\"#%06x\"", (unsigned)lround(shade * 255) * 0x010101);
}

static void draw_polygon(Printout *printout, const Point *corners, int count, double thickness,
                         double fill) {
    Text *body = &printout->body;
    text_append(body, "<path d=\"");
    for (int i = 0; i < count; i++)
        text_format(body, "%c%g %g", i == 0 ? 'M' : 'L', corners[i].x, corners[i].y);
    text_append(body, count > 2 ? "Z\"" : "\"");
    append_fill(body, fill);
    if (thickness > 0)
        text_format(body, " stroke=\"#000\" stroke-width=\"%g\"", thickness);
    text_append(body, "/>\n");
}

static void draw_label(Printout *printout, const DrawnText *label) {
    Text *body = &printout->body;
    const Point at = label->anchor;
    text_format(body, "<text x=\"%.10g\" y=\"%.10g\" font-size=\"%.3g\"%s%s", at.x, at.y,
                label->size, label->bold ? " font-weight=\"bold\"" : "",
                label->from_left ? "" : " text-anchor=\"middle\"");
    append_fill(body, label->shade);
    if (label->upside_down)
        text_format(body, " transform=\"rotate(180 %g %g)\"", at.x, at.y);
    text_append_char(body, '>');
    append_escaped(body, label->text);
    text_append(body, "</text>\n");
}

static const Pen pen = {draw_polygon, draw_label};

static double take(Printout *printout, double height) {
    printout->used += height;
    return printout->used - height;
}

static void print_paragraph(Printout *printout, const Paragraph *paragraph) {
    column_set_paragraph(&(Column){&pen, WIDTH, take}, printout, paragraph);
}

static void print_diagram(Printout *printout, const Diagram *diagram, const char *caption) {
    text_format(&printout->body, "<g transform=\"translate(0 %.10g)\">\n",
                take(printout, DRAWING_HEIGHT));
    drawing_make(&pen, printout, diagram, caption);
    text_append(&printout->body, "</g>\n");
    printout->widest = fmax(printout->widest, DRAWING_WIDTH);
}

static void enclose(Printout *printout, Text *document) {
    const long width = lround(printout->widest) + 2 * MARGIN;
    const long height = lround(printout->used) + 2 * MARGIN;
    text_format(document,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ldpt\" height=\"%ldpt\" "
                "viewBox=\"0 0 %ld %ld\" xml:lang=\"ja\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                "<g transform=\"translate(%d %d)\" font-family=\"Helvetica, Arial, sans-serif\">\n"
                "%s</g>\n</svg>\n",
                width, height, width, height, MARGIN, MARGIN, text_string(&printout->body));
}

const Printer svg_printer = {"svg", "svg", FONTS_ANY, print_paragraph, print_diagram, enclose};
