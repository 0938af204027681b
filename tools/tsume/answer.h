// What was found out about one problem.
#pragma once

#include "mate/defence.h"
#include "tsume/puzzles.h"

typedef enum {
    BRANCH_SECOND_SOLUTION,
    // Other mates, which composers put up with.
    BRANCH_LAST_MOVE,
    BRANCH_PROMOTION, // the same move with the other choice, and as quick
    BRANCH_DISTANCE,  // the same drop from elsewhere on the line, and as quick
    BRANCH_DETOUR,    // mates only by coming back to an earlier position
    // The defender's.
    BRANCH_EQUAL_DEFENCE,
    BRANCH_SHORTER_DEFENCE,
    BRANCH_UNSETTLED, // only the first move of its line counts
} BranchKind;

// Such as "second solution".
const char *branch_name(BranchKind kind);

// A move other than the main line's, and what follows it.
typedef struct {
    BranchKind kind;
    int ply; // how many moves of the main line come before it
    Finding rest;
} Branch;

typedef enum { SOUNDNESS_UNKNOWN, SOUND, UNSOUND } Soundness;

// Starts as {0}.
typedef struct {
    Finding main;
    Branch *branches; // in the order of plies
    size_t branch_count, branch_capacity;

    Soundness soundness;     // TASK_CHECK
    int quiet_moves_covered; // TASK_QUIET: see QuietMates
    bool quiet_is_complete;
    Defences defences; // TASK_DEFEND, which has no main line
} Answer;

Answer answer_find(MateSolver *solver, const Settings *settings, const Puzzle *puzzle,
                   const atomic_bool *stop);
void answer_destroy(Answer *answer);

// Takes over the finding, and leaves {0} in its place.
void answer_add_branch(Answer *answer, BranchKind kind, int ply, Finding *rest);

// A place on a line, with the move that led there or NO_MOVE.
typedef struct {
    Position position;
    Move previous;
} Place;

static inline Place place_after(const Position *start, const Move *line, int plies) {
    Place place = {*start, NO_MOVE};
    for (int i = 0; i < plies; i++)
        position_play(&place.position, place.previous = line[i]);
    return place;
}

// What the side that mates has left at the end of the line.
static inline Hand hand_left_over(const Position *start, const Finding *mate) {
    const Place end = place_after(start, mate->line, mate->length);
    return end.position.hands[color_other(end.position.side)];
}
