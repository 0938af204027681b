// For groff, with no macro package. A terminal gets the diagram as text, and a typesetter a
// drawing.
#include "kifu/layout.h"

#include <string.h>

enum { MARGIN = 48 };

// groff's own fonts have no Japanese, so for PostScript \*[J CODE ANGLE] has the device set the
// character, in the em that it leaves free.
static const char prologue[] =
    ".nh\n.ad l\n"
    ".ds J \\\\[u\\\\$1]\n"
    ".if '\\*[.T]'ps' .ds J \\\\X'ps: exec gsave " JAPANESE_POSTSCRIPT_FONT
    " findfont \\\\n[.ps] u scalefont setfont \\\\$2 rotate 1 -1 scale <\\\\$1> show "
    "grestore'\\\\h'1m'\n"
    ".de head\n'sp 48p\n.ns\n..\n"
    ".de foot\n'bp\n..\n"
    ".if t .fam H\n";

static void append_character(Text *body, uint32_t character, int angle) {
    static const char *const signs[] = {"\\\\e",    "'\\[aq]", "`\\[ga]",
                                        "\"\\[dq]", "^\\[ha]", "~\\[ti]"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (character == (uint32_t)signs[i][0]) {
            text_append(body, signs[i] + 1);
            return;
        }
    }
    if (is_japanese(character))
        text_format(body, "\\*[J %04X %d]", character, angle);
    else if (character > 0xff)
        text_append(body, extra_characters[extra_character_index(character)].roff);
    else if (character == 0xad)
        text_append(body, "\\%");
    else if (character > '~')
        text_format(body, "\\[u%04X]", character);
    else
        text_append_char(body, (char)character);
}

// `paragraph` is NULL for text that must not break.
static void append_escaped(Printout *printout, StringView text, const Paragraph *paragraph,
                           int angle) {
    uint32_t before = 0;
    int unbroken = 0;
    text_append(&printout->body, "\\&");
    for (const char *at = text.start; at < text.start + text.length;) {
        const uint32_t character = utf8_next(&at);
        unbroken = character == ' ' ? 0 : unbroken + 1;
        if (paragraph &&
            (wrap_may_break(paragraph, before, character) || unbroken % LONG_WORD == LONG_WORD - 1))
            text_append(&printout->body, "\\:");
        append_character(&printout->body, character, angle);
        before = character;
    }
}

static void begin_shape(Text *body, Point at) {
    text_format(body, "\\h'%.2fp'\\v'%.2fp'", at.x, at.y);
}

static void end_shape(Text *body) {
    text_append(body, "\n.sp -1\n");
}

static void append_path(Text *body, char command, const Point *corners, int count) {
    text_format(body, "\\D'%c", command);
    for (int i = 1; i < count; i++)
        text_format(body, " %.2fp %.2fp", corners[i].x - corners[i - 1].x,
                    corners[i].y - corners[i - 1].y);
    text_append_char(body, '\'');
}

static void draw_polygon(Printout *printout, const Point *corners, int count, double thickness,
                         double fill) {
    Text *body = &printout->body;
    begin_shape(body, corners[0]);
    if (fill != NO_FILL) {
        text_format(body, "\\D'Fg %.2ff'\\Z@", fill);
        append_path(body, 'P', corners, count);
        text_append_char(body, '@');
    }
    if (thickness > 0) {
        text_format(body, "\\Z@\\D't %.2fp'@", thickness);
        append_path(body, count > 2 ? 'p' : 'l', corners, count);
    }
    end_shape(body);
}

static void draw_label(Printout *printout, const DrawnText *label) {
    Text *body = &printout->body;
    text_format(body, ".ps %.1f\n.ft %c\n.ds label ", label->size, label->bold ? 'B' : 'R');
    append_escaped(printout, view_of(label->text), NULL, label->upside_down ? 180 : 0);
    text_append_char(body, '\n');
    begin_shape(body, label->anchor);
    if (!label->from_left)
        text_format(body, "\\h'%s\\w@\\*[label]@u/2u'", label->upside_down ? "" : "-");
    text_append(body, label->shade == PAPER ? "\\m[white]\\*[label]\\m[]" : "\\*[label]");
    end_shape(body);
}

static void set_as_text(Printout *printout, const Diagram *diagram, const char *caption) {
    Text lines = {0};
    Text fitted = {0};
    diagram_write(diagram, &lines);
    text_format(&lines, "%s\n", caption);
    for (const char *at = lines.data, *end; (end = strchr(at, '\n')); at = end + 1) {
        text_clear(&fitted);
        font_coverage_append(&printout->coverage, (StringView){at, (size_t)(end - at)}, &fitted);
        append_escaped(printout, view_of(text_string(&fitted)), NULL, 0);
        text_append_char(&printout->body, '\n');
    }
    text_destroy(&lines);
    text_destroy(&fitted);
}

static void print_diagram(Printout *printout, const Diagram *diagram, const char *caption) {
    Text *body = &printout->body;
    text_append(body, ".in 0\n.ft R\n.nf\n.ie n \\{\\\n.sp\n");
    set_as_text(printout, diagram, caption);
    text_format(body, ".sp\n.\\}\n.el \\{\\\n.ne %dp+2v\n.in (\\n[.l]u-%dp)/2u\n", DRAWING_HEIGHT,
                DRAWING_WIDTH);
    drawing_make(&(Pen){draw_polygon, draw_label}, printout, diagram, caption);
    text_format(body, ".ps 10\n.sp %dp+1v\n.\\}\n.fi\n", DRAWING_HEIGHT);
}

static void print_paragraph(Printout *printout, const Paragraph *paragraph) {
    Text *body = &printout->body;
    const bool is_title = paragraph->kind == PARAGRAPH_TITLE;
    text_append(body, is_title                             ? ".sp\n.ne 4\n.ps 14\n"
                      : paragraph->kind == PARAGRAPH_MOVES ? ".sp 0.3\n"
                                                           : "");
    text_format(body, ".in %dm\n.ft %c\n", 2 * paragraph->indent,
                paragraph_is_bold(paragraph) ? 'B' : 'R');
    append_escaped(printout, view_of(paragraph->text), paragraph, 0);
    text_append(body, is_title ? "\n.sp 0.3\n.ps 10\n" : "\n.br\n");
}

static void enclose(Printout *printout, Text *document) {
    const Paper paper = printout->paper;
    text_format(document,
                ".\\\" groff -Tps -P-p%s, or groff -Tutf8\n%s"
                ".ie t \\{\\\n.pl %dp\n.po %dp\n.ll %dp\n.vs 14p\n.wh 0 head\n.wh -%dp foot\n"
                ".\\}\n"
                ".el .pl 100000\n%s.if n .pl \\n[nl]u\n",
                paper.name, prologue, paper.height, MARGIN, paper.width - 2 * MARGIN, MARGIN,
                text_string(&printout->body));
}

const Printer roff_printer = {"roff",          "roff",        FONTS_POSTSCRIPT,
                              print_paragraph, print_diagram, enclose};
