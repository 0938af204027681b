// The learning file: what earlier games have taught. It only ever grows by whole lines, each with a
// checksum, so neither a kill nor a second engine can harm what is there. book/README.md describes
// it.
#pragma once

#include "book/table.h"
#include "os/text.h"

typedef enum {
    LESSON_RESULT,    // a deep search chose the move
    LESSON_REGRET,    // in hindsight the move was worth no more than the score
    LESSON_LOST_LINE, // the same, and it was the last book move of a lost game
    LESSON_KIND_COUNT
} LessonKind;

// {0} stands for no file.
typedef struct {
    Text path;
    uint64_t bytes_read;
    uint32_t weights;  // the checksum of the only ones whose results count
    BookTable results; // the deepest for each position
    BookTable regrets; // a lost line's move is forbidden
    Text unsaved;
} Lessons;

// Makes the file if there is none.
bool lessons_open(Lessons *lessons, const char *path, uint32_t weights, Error *error);
void lessons_close(Lessons *lessons);

// Takes effect with the next lessons_sync.
void lessons_add(Lessons *lessons, LessonKind kind, const Position *position, BookMove move);

// Appends what was added, and reads what is new in the file, from whichever engine.
bool lessons_sync(Lessons *lessons, Error *error);
