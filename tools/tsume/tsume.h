// What the command line asks for, the problems, and what is found out about each.
#pragma once

#include "mate/defence.h"
#include "record/notation.h"

typedef enum { TASK_SOLVE, TASK_CHECK, TASK_QUIET, TASK_DEFEND } TsumeTask;
typedef enum { OUTPUT_TEXT, OUTPUT_JSON, OUTPUT_KIF } TsumeOutput;

enum { USUAL_PLY = -1 };

typedef struct {
    TsumeTask task;
    TsumeOutput output;
    Notation notation;
    int64_t plies;  // 0 for any number
    int64_t at_ply; // of a record, or USUAL_PLY
    bool as_given;  // no pieces are added to the defender's hand
    double seconds; // these two are for each problem, and 0 for no limit
    int64_t nodes;
    int64_t threads, hash_megabytes;
} TsumeOptions;

// problems.c: the positions to work on, from the command line or from files.

enum { MAX_PROBLEMS = 1000000 };

typedef struct {
    char *name;  // the file and line, or "position"
    char *title; // NULL if the record has none
    Game game;   // its last position is the one in question
} TsumeProblem;

typedef struct {
    TsumeProblem *items;
    size_t count, capacity;
    size_t refused; // each was reported on standard error
} TsumeProblems;

// The arguments are files and folders, or the words of one position.
TsumeProblems tsume_problems_read(const TsumeOptions *options, char *const *arguments, int count);
void tsume_problems_destroy(TsumeProblems *problems);

// answer.c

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
} TsumeBranch;

typedef enum { SOUNDNESS_UNKNOWN, SOUND, UNSOUND } Soundness;

// Starts as {0}.
typedef struct {
    Finding main;
    TsumeBranch *branches; // in the order of plies
    size_t branch_count, branch_capacity;

    Soundness soundness;     // TASK_CHECK
    int quiet_moves_covered; // TASK_QUIET: see QuietMates
    bool quiet_is_complete;
    Defences defences; // TASK_DEFEND, which has no main line
} TsumeAnswer;

TsumeAnswer answer_find(MateSolver *solver, const TsumeOptions *options,
                        const TsumeProblem *problem, const atomic_bool *stop);
void answer_destroy(TsumeAnswer *answer);

// Takes over the finding, and leaves {0} in its place.
void answer_add_branch(TsumeAnswer *answer, BranchKind kind, int ply, Finding *rest);

// A place on a line, with the move that led there or NO_MOVE.
typedef struct {
    Position position;
    Move previous;
} LinePlace;

static inline LinePlace place_after(const Position *start, const Move *line, int plies) {
    LinePlace place = {*start, NO_MOVE};
    for (int i = 0; i < plies; i++)
        position_play(&place.position, place.previous = line[i]);
    return place;
}

// What the side that mates has left at the end of the line.
static inline Hand hand_left_over(const Position *start, const Finding *mate) {
    const LinePlace end = place_after(start, mate->line, mate->length);
    return end.position.hands[color_other(end.position.side)];
}

// report_*.c: an answer in each form of output. All append whole lines.

typedef struct {
    const TsumeOptions *options;
    const TsumeProblem *problem;
    const TsumeAnswer *answer;
    bool is_one_of_many;
} TsumeReport;

void tsume_write_text(const TsumeReport *report, Text *text);
void tsume_write_json(const TsumeReport *report, Text *text);
void tsume_write_kif(const TsumeReport *report, Text *text);

// The sentences that sum up the answer, without its lines of moves.
void tsume_append_summary(const TsumeReport *report, Text *text);

// Such as "second solution, mate in 7, left in hand: gold". The count is from the problem's start.
void tsume_describe_branch(const TsumeReport *report, const TsumeBranch *branch, Text *text);

// batch.c: works through the problems on all threads, and prints the answers in their order. After
// an interrupt it prints what is known of those begun, and fails.
bool tsume_run(const TsumeOptions *options, const TsumeProblems *problems, Error *error);
