// What `show` prints is a run of paragraphs and diagrams. Each printed form sets them its own way.
#pragma once

#include "kifu/command.h"
#include "kifu/fonts.h"
#include "record/diagram.h"
#include "record/notation.h"

typedef enum {
    PARAGRAPH_TITLE,
    PARAGRAPH_DETAIL, // a header
    PARAGRAPH_MOVES,  // breaks only at ASCII blanks
    PARAGRAPH_COMMENT,
} ParagraphKind;

enum { MAX_INDENT = 8 };

typedef struct {
    ParagraphKind kind;
    int indent;       // 0 for the main line, 1 for its variations, up to MAX_INDENT
    const char *text; // one line, with single blanks between the words
} Paragraph;

// In points.
typedef struct {
    int width, height;
    const char *name; // as LaTeX and groff know it
} Paper;

// Starts with `paper` set, and the rest zero.
typedef struct {
    Paper paper;
    Text body;
    FontCoverage coverage;
    double used, widest; // of the present page, where we lay it out ourselves
    int pages;
    enum {
        PRINTED_NOTHING,
        PRINTED_HEADING,
        PRINTED_TEXT,
        PRINTED_DIAGRAM
    } latest; // in plain text
} Printout;

typedef struct {
    const char *name, *extension;
    Fonts fonts; // all text is fitted to them before the printer gets it
    void (*paragraph)(Printout *printout, const Paragraph *paragraph);
    void (*diagram)(Printout *printout, const Diagram *diagram, const char *caption);
    // Makes the whole document of the body. NULL if the body can be written out as it grows.
    void (*enclose)(Printout *printout, Text *document);
} Printer;

extern const Printer text_printer, svg_printer, tex_printer, postscript_printer, roff_printer;

static inline bool paragraph_is_bold(const Paragraph *paragraph) {
    return paragraph->kind == PARAGRAPH_TITLE ||
           (paragraph->kind == PARAGRAPH_MOVES && paragraph->indent == 0);
}

typedef struct {
    const Printer *printer;
    Notation notation;
    PlySelection selection;
    bool kanji, flipped;
    bool no_headers, no_moves;
} PrintStyle;

// Sets a game as a book would: headers, then moves with their comments, variations and diagrams.
void print_game(const PrintStyle *style, const Record *record, Printout *printout);
