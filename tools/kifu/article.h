// Sets a game as a book would: headers, then moves with their comments, variations and diagrams.
#pragma once

#include "kifu/points.h"
#include "kifu/printer.h"
#include "record/notation.h"

typedef struct {
    const Printer *printer;
    Notation notation;
    Points points;
    bool kanji, flipped;
    bool no_headers, no_moves;
} ArticleStyle;

void article_print(const ArticleStyle *style, const Record *record, Printout *printout);
