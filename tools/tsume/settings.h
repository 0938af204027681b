// What the command line asks for.
#pragma once

#include "record/notation.h"

typedef enum { TASK_SOLVE, TASK_CHECK, TASK_QUIET, TASK_DEFEND } Task;
typedef enum { OUTPUT_TEXT, OUTPUT_JSON, OUTPUT_KIF } OutputKind;

enum { USUAL_PLY = -1 };

typedef struct {
    Task task;
    OutputKind output;
    Notation notation;
    int64_t plies;  // 0 for any number
    int64_t at_ply; // of a record, or USUAL_PLY
    bool as_given;  // no pieces are added to the defender's hand
    double seconds; // these two are for each problem, and 0 for no limit
    int64_t nodes;
    int64_t threads, hash_megabytes;
} Settings;
