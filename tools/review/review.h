// The analysis of one game's main line. Step N is move N with the position after it, and step 0 is
// the start.
#pragma once

#include "record/notation.h"
#include "record/writer.h"
#include "review/engine_pool.h"

enum { MAX_REVIEW_PLIES = 10000 };

typedef enum {
    MARK_NONE,
    MARK_INACCURACY,
    MARK_MISTAKE,
    MARK_BLUNDER,
    MARK_MISSED_MATE,
    MARK_COUNT
} MoveMark;

typedef enum {
    CHOICE_UNJUDGED, // the engine gave no score before or after it
    CHOICE_FORCED,
    CHOICE_BEST,
    CHOICE_OTHER,
} MoveChoice;

typedef struct {
    NodeId node;
    Move move;
    Position position;
    // Under ANALYSIS_NONE the score is a neighbour's, so that graphs have no holes.
    Analysis analysis;

    MoveChoice choice;
    ScoredLine best; // what the engine would have played in place of the move
    double loss;     // points of the mover's win rate
    MoveMark mark;
} ReviewStep;

// One player's moves, summed up.
typedef struct {
    int moves;
    int judged, best;                  // forced moves count as neither
    double best_percentage, mean_loss; // over the judged moves
    int marks[MARK_COUNT];
} PlayerSummary;

// How scores become win rates, and losses of win rate become marks.
typedef struct {
    double scale;                        // centipawns for odds of e to 1
    double inaccuracy, mistake, blunder; // points of win rate
} MarkThresholds;

#define USUAL_MARK_THRESHOLDS ((MarkThresholds){600, 5, 10, 20})

typedef struct {
    Record *record;
    Game game;
    const EnginePool *pool;
    MarkThresholds thresholds;
    ReviewStep *steps;
    int length; // in plies: there is one step more
    PlayerSummary summaries[COLOR_COUNT];
    int turning_point; // a ply, or 0 for none
} Review;

// Whether this succeeds or not, end with review_destroy.
bool review_run(Review *review, Record *record, EnginePool *pool, MarkThresholds thresholds,
                Error *error);
void review_destroy(Review *review);

static inline Color step_mover(const ReviewStep *step) {
    return color_other(step->position.side);
}

static inline double review_win_rate(const Review *review, Score score, Color color) {
    return score_win_rate(score, color, review->thresholds.scale);
}

// The player's name, or "" if the record has none.
const char *review_player(const Review *review, Color color);

// Records may start in the middle of a game, and keep its numbers.
static inline int review_move_number(const Review *review, int ply) {
    return review->record->start.move_number - 1 + ply;
}

// wording.c: what several outputs say alike.

typedef struct {
    const char *name, *plural, *japanese;
    const char *symbol; // after a move
    char letter;        // beside the terminal's graph
} MarkWords;

const MarkWords *mark_words(MoveMark mark);
const char *choice_name(MoveChoice choice);

// Move `ply` of the game, or another in its place. NO_MOVE stands for a declaration.
NotationText review_move_text(const Review *review, int ply, Move move, Notation notation);

// How the game ended, by the record and the rules.
Outcome review_finish(const Review *review);

// Such as "Black wins by resignation after 91 moves".
void review_append_result(const Review *review, Text *text);

// Such as "61% to 38%" or "mate to 99%": the mover's chances with the best move, and with
// the move played.
void review_append_drop(const Review *review, const ReviewStep *step, Text *text);

// A win rate for people to read. Only a proven result is 0 or 100.
double review_shown_rate(const Review *review, Score score, Color color, int decimals);

// annotate.c: puts the review into its record, as evaluations, comments and variations. What an
// earlier run with the same engine put on the main line is replaced. All else stays.
// `format` is that in which the record will be saved.
void review_annotate(const Review *review, Format format);

// Appends the node's comment, which may be none, without the lines of any analysis.
void review_append_own_words(const Node *node, Text *text);
