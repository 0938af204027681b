// What is known of one position: its best lines with their scores.
#pragma once

#include "analyze/score.h"
#include "client/usi_engine.h"
#include "record/record.h"

typedef struct {
    Score score;
    int length; // 0 if the game is over, or is won by declaring
    Move moves[MAX_EVALUATION_LINE];
} Line;

static inline Move line_first_move(const Line *line) {
    return line->length > 0 ? line->moves[0] : NO_MOVE;
}

// The move, and then a line of the position after it.
Line line_starting_with(Move move, const Line *rest);

// Appends a JSON array of the moves as USI writes them.
void line_append_json(const Line *line, Text *text);

typedef enum {
    OPINION_NONE, // the engine gave no score
    OPINION_SEARCHED,
    OPINION_DECLARES, // the engine declares a win
    OPINION_FORCED,   // there is one legal move, so the next position says it all
    OPINION_SETTLED,  // the rules have ended the game
} OpinionKind;

// Starts as {0}.
typedef struct {
    OpinionKind kind;
    Line best;
    Line *others; // the next best, in order
    int other_count;
    int depth, selective_depth;
    int64_t nodes, milliseconds;
} Opinion;

void opinion_destroy(Opinion *opinion);

// From the search that the engine has just ended, with up to so many lines in all.
Opinion opinion_of_engine(const UsiEngine *engine, int most_lines);

// False if the game goes on.
bool opinion_of_rules(const Game *game, Rules rules, Opinion *opinion);

// Appends the members "depth", "nodes" and "time_ms".
void opinion_append_effort_json(const Opinion *opinion, Text *text);

// Appends a JSON array of the lines, each with "score", "mate" and "line".
void opinion_append_lines_json(const Opinion *opinion, Text *text);
