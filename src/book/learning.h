// The learning file: what earlier games have taught. It only ever grows by whole lines, each with a
// checksum, so neither a kill nor a second engine can harm what is there. book/README.md describes
// it.
#pragma once

#include "book/table.h"
#include "os/text.h"

typedef enum {
    LEARNING_RESULT,    // a deep search chose the move
    LEARNING_REGRET,    // in hindsight the move was worth no more than the score
    LEARNING_LOST_LINE, // the same, and it was the last book move of a lost game
    LEARNING_KIND_COUNT
} LearningKind;

// {0} stands for no file.
typedef struct {
    Text path;
    uint64_t bytes_read;
    uint32_t weights;  // the checksum of the only ones whose results count
    BookTable results; // the deepest for each position
    BookTable regrets; // a lost line's move is forbidden
    Text unsaved;
} LearningFile;

// Makes the file if there is none.
bool learning_open(LearningFile *learning, const char *path, uint32_t weights, Error *error);
void learning_close(LearningFile *learning);

// Takes effect with the next learning_sync.
void learning_add(LearningFile *learning, LearningKind kind, const Position *position,
                  BookMove move);

// Appends what was added, and reads what is new in the file, from whichever engine.
bool learning_sync(LearningFile *learning, Error *error);
