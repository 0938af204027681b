#include "kifu/layout.h"

#include <string.h>

static const char *command_of(uint32_t character) {
    switch (character) {
    case '\\':
        return "\\textbackslash{}";
    case '~':
        return "\\textasciitilde{}";
    case '^':
        return "\\textasciicircum{}";
    case '<':
        return "\\textless{}";
    case '>':
        return "\\textgreater{}";
    case '|':
        return "\\textbar{}";
    case '"':
        return "\\texttt{\"}";
    case '`':
        return "{}`";
    default:
        return NULL;
    }
}

static void append_escaped(Printout *printout, StringView text) {
    Text *body = &printout->body;
    size_t unbroken = 0;
    for (const char *at = text.start; at < text.start + text.length;) {
        const uint32_t character = utf8_next(&at);
        if (command_of(character))
            text_append(body, command_of(character));
        else if (character < 0x80 && strchr("#$%&_{}", (int)character))
            text_format(body, "\\%c", (char)character);
        else
            utf8_append(body, character);
        if (++unbroken % LONG_WORD == 0)
            text_append(body, "\\allowbreak\n{}");
    }
}

static void draw_polygon(Printout *printout, const Point *corners, int count, double thickness,
                         double fill) {
    Text *body = &printout->body;
    Text path = {0};
    for (int i = 0; i < count; i++)
        text_format(&path, "(%g,%g)", corners[i].x, DRAWING_HEIGHT - corners[i].y);
    if (fill != NO_FILL)
        text_format(body, "{\\color[gray]{%g}\\polygon*%s}%%\n", fill, path.data);
    if (thickness > 0)
        text_format(body, "\\linethickness{%gbp}\\%s%s%%\n", thickness,
                    count > 2 ? "polygon" : "polyline", path.data);
    text_destroy(&path);
}

static void draw_label(Printout *printout, const DrawnText *label) {
    Text *body = &printout->body;
    text_format(body, "\\put(%g,%g){%s{\\makebox[0pt]%s{\\shogitype{%.3g}{%g}%s", label->anchor.x,
                DRAWING_HEIGHT - label->anchor.y, label->upside_down ? "\\rotatebox{180}" : "",
                label->from_left ? "[l]" : "", label->size, label->shade,
                label->bold ? "\\bfseries " : "");
    append_escaped(printout, view_of(label->text));
    text_append(body, "}}}%\n");
}

static void print_diagram(Printout *printout, const Diagram *diagram, const char *caption) {
    text_format(&printout->body, "\\begin{center}\\begin{picture}(%d,%d)\n", DRAWING_WIDTH,
                DRAWING_HEIGHT);
    drawing_make(&(Pen){draw_polygon, draw_label}, printout, diagram, caption);
    text_append(&printout->body, "\\end{picture}\\end{center}\n");
}

static void print_paragraph(Printout *printout, const Paragraph *paragraph) {
    Text *body = &printout->body;
    if (paragraph->kind == PARAGRAPH_TITLE) {
        text_append(body, "\\section*{");
        append_escaped(printout, view_of(paragraph->text));
        text_append(body, "}\n");
        return;
    }
    const bool has_moves = paragraph->kind == PARAGRAPH_MOVES;
    text_format(body, "%s{\\leftskip=%dem\\relax%s\n", has_moves ? "\\smallskip" : "",
                2 * paragraph->indent, paragraph_is_bold(paragraph) ? "\\bfseries" : "");
    const char *at = paragraph->text;
    for (StringView word; (word = word_next(&at)).length > 0;) {
        text_append(body, has_moves ? "\\mbox{" : "");
        append_escaped(printout, word);
        text_append(body, has_moves ? "}\n" : "\n");
    }
    text_append(body, "\\par}\n");
}

static void enclose(Printout *printout, Text *document) {
    const bool japanese = printout->coverage.has_japanese;
    text_format(document,
                "\\documentclass[%spaper]{article}\n"
                "\\usepackage[margin=48bp]{geometry}\n"
                "\\usepackage{color,graphicx,pict2e%s}\n"
                "\\setlength{\\unitlength}{1bp}\n"
                "\\newcommand{\\shogitype}[2]{\\fontsize{#1}{#1}\\sffamily\\color[gray]{#2}}\n"
                "\\begin{document}\n%s\\raggedright\\frenchspacing\n%s%s\\end{document}\n",
                printout->paper.name, japanese ? ",CJKutf8" : "",
                japanese ? "\\begin{CJK}{UTF8}{min}\n" : "", text_string(&printout->body),
                japanese ? "\\end{CJK}\n" : "");
}

const Printer tex_printer = {"tex", "tex", FONTS_LATEX, print_paragraph, print_diagram, enclose};
