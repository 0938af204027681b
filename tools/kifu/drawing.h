// A diagram as a few kinds of shapes, which each printed form can make. Lengths are in points, from
// the top left corner.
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
} Label;

typedef struct {
    // Closed if it has more than two corners. Its outline is in ink, and absent at thickness 0.
    void (*polygon)(Printout *printout, const Point *corners, int count, double thickness,
                    double fill);
    void (*label)(Printout *printout, const Label *label);
} Pen;

void drawing_make(const Pen *pen, Printout *printout, const Diagram *diagram, const char *caption);
