// ShogiGUI's books: a graph of states in Protocol Buffers. A few states spell their position out,
// and the moves lead from them to the rest.
#pragma once

#include "book/table.h"
#include "os/text.h"

#include <stdio.h>

// That of any message in Protocol Buffers.
enum { SBK_SIZE_LIMIT = INT32_MAX };

bool sbk_load(StringView bytes, BookTable *table, BookFaults *faults, Error *error);
void sbk_write(const BookTable *table, FILE *file);
