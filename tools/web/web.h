// The parts that pages share: the board, the move list and the graph. The scripts know no rules
// and no notation, so each move comes to them with its words.
#pragma once

#include "record/json.h"
#include "review/review.h"

// The shared style, and the shared scripts. A page's own come after them.
void web_append_style(Text *text);
void web_append_scripts(Text *text);

// The Review of review.js.
void web_write_review(const Review *review, Notation notation, JsonWriter *json);
