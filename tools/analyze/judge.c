#include "analyze/judge.h"

#include <math.h>

// Win rates. A side below the first is losing; one at the second or above is still in the game.
enum { LOSING = 35, LEVEL = 45 };

static Choice choice_of(const Step *step) {
    if (step[-1].opinion.kind == OPINION_NONE || step->opinion.kind == OPINION_NONE)
        return CHOICE_UNJUDGED;
    if (step[-1].opinion.kind == OPINION_FORCED)
        return CHOICE_FORCED;
    return step->move == line_first_move(&step->best) ? CHOICE_BEST : CHOICE_OTHER;
}

static Mark mark_of(const Step *step, const Standard *standard) {
    const Color mover = step_mover(step);
    if (score_is_won_by(step->best.score, mover) &&
        !score_is_won_by(step->opinion.best.score, mover))
        return MARK_MISSED_MATE;
    return step->loss >= standard->blunder      ? MARK_BLUNDER
           : step->loss >= standard->mistake    ? MARK_MISTAKE
           : step->loss >= standard->inaccuracy ? MARK_INACCURACY
                                                : MARK_NONE;
}

static void judge_step(const Review *review, Step *step) {
    step->choice = choice_of(step);
    step->loss = 0;
    step->mark = MARK_NONE;
    if (step->choice != CHOICE_OTHER)
        return;
    const double drop = review_win_rate(review, step->best.score, step_mover(step)) -
                        review_win_rate(review, step->opinion.best.score, step_mover(step));
    // Rounded as it is shown, so that a mark never contradicts the figure beside it.
    step->loss = drop > 0 ? round(drop * 10) / 10 : 0;
    step->mark = mark_of(step, &review->settings->standard);
}

static void count_step(Tally *tally, const Step *step) {
    tally->moves++;
    tally->judged += step->choice == CHOICE_BEST || step->choice == CHOICE_OTHER;
    tally->best += step->choice == CHOICE_BEST;
    tally->loss += step->loss;
    tally->marks[step->mark]++;
}

// The costliest marked move of the side that ends up losing, from when it last stood level. A
// mistake in a game that was already being lost turns nothing.
static int find_turning_point(const Review *review) {
    const Step *steps = review->steps;
    const Score last = steps[review->length].opinion.best.score;
    const Color loser = last.value > 0 ? WHITE : BLACK;
    if (review_win_rate(review, last, loser) >= LOSING)
        return 0;
    int worst = 0;
    for (int ply = review->length; ply > 0; ply--) {
        const Step *step = &steps[ply];
        if (review_win_rate(review, step->opinion.best.score, loser) >= LEVEL)
            break;
        if (step_mover(step) == loser && step->mark && step->loss >= steps[worst].loss &&
            review_win_rate(review, step->best.score, loser) >= LOSING)
            worst = ply;
    }
    return worst;
}

void judge_review(Review *review) {
    review->tallies[BLACK] = review->tallies[WHITE] = (Tally){0};
    for (Step *step = review->steps + 1; step <= review->steps + review->length; step++) {
        judge_step(review, step);
        count_step(&review->tallies[step_mover(step)], step);
    }
    review->turning_point = find_turning_point(review);
}

double tally_best_percentage(const Tally *tally) {
    return 100.0 * tally->best / max_int(tally->judged, 1);
}

double tally_mean_loss(const Tally *tally) {
    return tally->loss / max_int(tally->judged, 1);
}
