#include "kifu/layout.h"
#include "kifu/printer.h"
#include "record/scan.h"

enum { COLUMNS = 79 };

static double measure_columns(uint32_t character) {
    return character_width(character);
}

static void print_paragraph(Printout *printout, const Paragraph *paragraph) {
    const int indent = 4 * paragraph->indent + 2 * (paragraph->kind == PARAGRAPH_COMMENT);
    const bool is_heading = paragraph->kind <= PARAGRAPH_DETAIL;
    if (printout->latest != PRINTED_NOTHING &&
        (paragraph->kind == PARAGRAPH_TITLE ||
         printout->latest != (is_heading ? PRINTED_HEADING : PRINTED_TEXT)))
        text_append_char(&printout->body, '\n');
    printout->latest = is_heading ? PRINTED_HEADING : PRINTED_TEXT;
    for (const char *at = paragraph->text; *at;) {
        const StringView line = wrap_next_line(paragraph, &at, COLUMNS - indent, measure_columns);
        put_blanks(&printout->body, indent);
        text_append_bytes(&printout->body, line.start, line.length);
        text_append_char(&printout->body, '\n');
    }
}

static void print_diagram(Printout *printout, const Diagram *diagram, const char *caption) {
    if (printout->latest != PRINTED_NOTHING)
        text_append_char(&printout->body, '\n');
    printout->latest = PRINTED_DIAGRAM;
    diagram_write(diagram, &printout->body);
    text_format(&printout->body, "%s\n", caption);
}

const Printer text_printer = {"text", "txt", FONTS_ANY, print_paragraph, print_diagram, NULL};
