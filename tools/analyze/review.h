// The analysis of one game's main line. Step N is move N with the position after it, and step 0 is
// the start.
#pragma once

#include "analyze/panel.h"

enum { MAX_REVIEW_PLIES = 10000 };

typedef enum {
    MARK_NONE,
    MARK_INACCURACY,
    MARK_MISTAKE,
    MARK_BLUNDER,
    MARK_MISSED_MATE,
    MARK_COUNT
} Mark;

typedef enum {
    CHOICE_UNJUDGED, // the engine gave no score before or after it
    CHOICE_FORCED,
    CHOICE_BEST,
    CHOICE_OTHER,
} Choice;

typedef struct {
    NodeId node;
    Move move;
    Position position;
    // Under OPINION_NONE the score is a neighbour's, so that graphs have no holes.
    Opinion opinion;

    Choice choice;
    Line best;   // what the engine would have played in place of the move
    double loss; // points of the mover's win rate
    Mark mark;
} Step;

// One player's moves, summed up.
typedef struct {
    int moves;
    int judged, best; // forced moves count as neither
    double loss;
    int marks[MARK_COUNT];
} Tally;

typedef struct {
    Record *record;
    const Settings *settings;
    int64_t number; // of the game in its file
    Text method;    // the engine and its limits
    Step *steps;
    int length; // in plies: there is one step more
    Tally tallies[COLOR_COUNT];
    int turning_point; // a ply, or 0 for none
} Review;

// Whether this succeeds or not, end with review_destroy.
bool review_run(Review *review, Record *record, int64_t number, Panel *panel, Error *error);
void review_destroy(Review *review);

static inline Color step_mover(const Step *step) {
    return color_other(step->position.side);
}

static inline double review_win_rate(const Review *review, Score score, Color color) {
    return score_win_rate(score, color, review->settings->standard.scale);
}

// The player's name, or "" if the record has none.
const char *review_player(const Review *review, Color color);
