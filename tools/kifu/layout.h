// Lays diagrams and paragraphs out as a few kinds of shapes, which each printed form can make.
// Lengths are in points, from the top left corner.
#pragma once

#include "kifu/printer.h"

enum { DRAWING_WIDTH = 236, DRAWING_HEIGHT = 264 };

typedef struct {
    double x, y;
} Point;

// How light a grey is, from 0 to 1.
#define INK 0.0
#define PAPER 1.0
#define NO_FILL (-1.0)

typedef struct {
    const char *text;
    Point anchor; // the middle of the baseline; or its start if `from_left`
    double size, shade;
    bool bold, from_left;
    bool upside_down; // turned about the anchor
} DrawnText;

typedef struct {
    // Closed if it has more than two corners. Its outline is in ink, and absent at thickness 0.
    void (*polygon)(Printout *printout, const Point *corners, int count, double thickness,
                    double fill);
    void (*label)(Printout *printout, const DrawnText *label);
} Pen;

void drawing_make(const Pen *pen, Printout *printout, const Diagram *diagram, const char *caption);

// A word of more characters than this, such as a web address, may be broken anywhere.
enum { LONG_WORD = 40 };

typedef double (*Measure)(uint32_t character);

// Takes the next line, of at most `room`, from the paragraph's text at *cursor.
StringView wrap_next_line(const Paragraph *paragraph, const char **cursor, double room,
                          Measure measure);

// Japanese prose breaks between any two characters, but not before a stop or a closing bracket.
bool wrap_may_break(const Paragraph *paragraph, uint32_t before, uint32_t after);

// In ems, erring on the wide side for a bold sans-serif font.
double measure_in_print(uint32_t character);
double measure_string(const char *string, Measure measure);

// Lays paragraphs out line by line, for the forms that cannot do so themselves.
typedef struct {
    const Pen *pen;
    double width;
    // Takes so much of the page's height, on a new page if need be, and returns where that starts.
    double (*take)(Printout *printout, double height);
} Column;

void column_set_paragraph(const Column *column, Printout *printout, const Paragraph *paragraph);
