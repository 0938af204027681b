// Lays paragraphs out line by line, for the forms that cannot do so themselves.
#pragma once

#include "kifu/drawing.h"

typedef struct {
    const Pen *pen;
    double width;
    // Takes so much of the page's height, on a new page if need be, and returns where that starts.
    double (*take)(Printout *printout, double height);
} Sheet;

void sheet_set_paragraph(const Sheet *sheet, Printout *printout, const Paragraph *paragraph);
