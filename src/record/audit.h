// Holds a record against the rules that need a game's history, which readers do not apply.
#pragma once

#include "record/fault.h"
#include "record/record.h"

// A repetition counts if all four occurrences lie within so many plies.
enum { REPETITION_WINDOW = 2000 };

// Warns of play after a fourfold repetition, and of an ending that the position does not bear out,
// in every line.
void audit_record(const Record *record, const char *file, FaultListener listener);

// How the main line ends: as the record says, or if it is silent, as the rules do.
Outcome audit_finish(const Record *record);
