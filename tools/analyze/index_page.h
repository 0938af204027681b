// The page that lists the games of a folder of pages.
#pragma once

#include "review/review.h"

// Appends a game's row. Its page is `name`, with ".html", from the index's folder.
void index_append_row(const Review *review, const char *name, Text *rows);

// `report` is plain text to stand above the table, and may be empty.
void index_write_page(const EnginePool *pool, const Text *rows, const Text *report, Text *page);
