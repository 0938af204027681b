#include "kifu/layout.h"

enum { MARGIN = 48, FIRST_EXTRA_CODE = 0x80 };

// A label is an array of strings, Western and Japanese by turns. Its origin is the top left.
static const char prologue[] =
    "/recode { findfont dup length dict begin { 1 index /FID ne { def } { pop pop } ifelse } "
    "forall\n"
    "  /Encoding western def currentdict end definefont } bind def\n"
    "/each { /action exch def /odd false def\n"
    "  { dup length 0 gt { odd { japanese } { face } ifelse size scalefont setfont action }\n"
    "    { pop } ifelse /odd odd not def } forall } def\n"
    "% strings share-to-the-left angle x y shade size face label\n"
    "/label { gsave /face exch def /size exch def setgray translate 1 -1 scale rotate\n"
    "  0 2 index { stringwidth pop add } each mul neg 0 moveto { show } each grestore } def\n"
    "/shade { gsave setgray fill grestore } bind def\n"
    "/outline { setlinewidth stroke } bind def\n";

static void append_western(Text *body, uint32_t character) {
    if (character > 0xff)
        character = FIRST_EXTRA_CODE + (uint32_t)extra_character_index(character);
    if (character > '~' || character == '(' || character == ')' || character == '\\' ||
        character == '%')
        text_format(body, "\\%03o", character);
    else
        text_append_char(body, (char)character);
}

static void append_strings(Printout *printout, const char *text) {
    Text *body = &printout->body;
    bool in_japanese = false;
    text_append(body, "[(");
    while (*text) {
        const uint32_t character = utf8_next(&text);
        if (is_japanese(character) != in_japanese)
            text_append(body, in_japanese ? ">\n(" : ")<");
        in_japanese = is_japanese(character);
        if (in_japanese)
            text_format(body, "%04x", character);
        else
            append_western(body, character);
    }
    text_append(body, in_japanese ? ">]" : ")]");
}

static void draw_label(Printout *printout, const DrawnText *label) {
    append_strings(printout, label->text);
    text_format(&printout->body, " %g %d %g %g %g %.3g %s label\n", label->from_left ? 0 : 0.5,
                label->upside_down ? 180 : 0, label->anchor.x, label->anchor.y, label->shade,
                label->size, label->bold ? "bold" : "plain");
}

static void draw_polygon(Printout *printout, const Point *corners, int count, double thickness,
                         double fill) {
    Text *body = &printout->body;
    for (int i = 0; i < count; i++)
        text_format(body, "%g %g %s ", corners[i].x, corners[i].y, i == 0 ? "moveto" : "lineto");
    text_append(body, count > 2 ? "closepath " : "");
    if (fill != NO_FILL)
        text_format(body, "%g shade ", fill);
    if (thickness > 0)
        text_format(body, "%g outline\n", thickness);
    else
        text_append(body, "newpath\n");
}

static const Pen pen = {draw_polygon, draw_label};

static void end_page(Printout *printout) {
    text_append(&printout->body, printout->pages > 0 ? "grestore showpage\n" : "");
}

static double take(Printout *printout, double height) {
    if (printout->pages == 0 || printout->used + height > printout->paper.height - 2 * MARGIN) {
        end_page(printout);
        printout->pages++;
        printout->used = 0;
        text_format(&printout->body, "%%%%Page: %d %d\ngsave %d %d translate 1 -1 scale\n",
                    printout->pages, printout->pages, MARGIN, printout->paper.height - MARGIN);
    }
    printout->used += height;
    return printout->used - height;
}

static int text_width(const Printout *printout) {
    return printout->paper.width - 2 * MARGIN;
}

static void print_paragraph(Printout *printout, const Paragraph *paragraph) {
    column_set_paragraph(&(Column){&pen, text_width(printout), take}, printout, paragraph);
}

static void print_diagram(Printout *printout, const Diagram *diagram, const char *caption) {
    const double top = take(printout, DRAWING_HEIGHT + 8) + 4;
    text_format(&printout->body, "gsave %d %g translate\n",
                (text_width(printout) - DRAWING_WIDTH) / 2, top);
    drawing_make(&pen, printout, diagram, caption);
    text_append(&printout->body, "grestore\n");
}

static void append_fonts(const Printout *printout, Text *document) {
    text_format(document,
                "/western ISOLatin1Encoding 256 array copy def\n"
                "western 39 /quotesingle put western 45 /hyphen put western 96 /grave put\n"
                "western %d [",
                FIRST_EXTRA_CODE);
    for (int i = 0; i < extra_character_count; i++)
        text_format(document, "/%s", extra_characters[i].postscript);
    text_append(document,
                "] putinterval\n"
                "/plain /Plain /Helvetica recode def /bold /Bold /Helvetica-Bold recode def\n");
    if (printout->coverage.has_japanese)
        text_append(document, "/japanese " JAPANESE_POSTSCRIPT_FONT " findfont def\n");
}

static void enclose(Printout *printout, Text *document) {
    const Paper paper = printout->paper;
    end_page(printout);
    text_format(document,
                "%%!PS-Adobe-3.0\n%%%%Creator: tokin-kifu\n%%%%LanguageLevel: 2\n"
                "%%%%BoundingBox: 0 0 %d %d\n%%%%Pages: %d\n%%%%EndComments\n"
                "%%%%BeginProlog\n%s%%%%EndProlog\n"
                "%%%%BeginSetup\n<< /PageSize [%d %d] >> setpagedevice\n",
                paper.width, paper.height, printout->pages, prologue, paper.width, paper.height);
    append_fonts(printout, document);
    text_format(document, "%%%%EndSetup\n%s%%%%EOF\n", text_string(&printout->body));
}

const Printer postscript_printer = {"ps",          "ps",   FONTS_POSTSCRIPT, print_paragraph,
                                    print_diagram, enclose};
