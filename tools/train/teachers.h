// An ensemble of networks, whose mean score is the target of distillation.
#pragma once

#include "cli/arguments.h"
#include "eval/evaluator.h"

enum { MAX_TEACHERS = 16 };

// Starts as {0}.
typedef struct {
    int count;
    Weights weights[MAX_TEACHERS];
    // Each one's share of the mean. They differ in scale, so this turns its output into the
    // search's unit, and that into the first one's centipawns.
    float factors[MAX_TEACHERS];
    uint32_t key; // tells one ensemble from another
} Teachers;

// `shares` is like "4,4,1", or NULL for equal ones.
bool teachers_load(Teachers *teachers, const StringList *paths, const char *shares, Error *error);
void teachers_destroy(Teachers *teachers);

// What one thread needs to ask them.
typedef struct {
    const Teachers *teachers;
    Evaluator evaluators[MAX_TEACHERS];
} TeacherScorer;

// NULL if memory runs out.
TeacherScorer *teacher_scorer_create(const Teachers *teachers);
void teacher_scorer_destroy(TeacherScorer *scorer);

// Scores in centipawns for the side to move, quickest if each position is like the last. A network
// that tells left from right also scores the mirror image, which is as good as a further teacher.
// The positions are left mirrored.
void teacher_scorer_score(TeacherScorer *scorer, Position *positions, int count, float *scores);
