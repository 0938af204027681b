#include "review/review.h"

#include <math.h>
#include <stdio.h>

const MarkWords *mark_words(MoveMark mark) {
    static const MarkWords words[MARK_COUNT] = {
        [MARK_NONE] = {"", "", "", "", ' '},
        [MARK_INACCURACY] = {TR_LATER("inaccuracy"), TR_LATER("inaccuracies"), "疑問手", "?!", '.'},
        [MARK_MISTAKE] = {TR_LATER("mistake"), TR_LATER("mistakes"), "悪手", "?", '?'},
        [MARK_BLUNDER] = {TR_LATER("blunder"), TR_LATER("blunders"), "大悪手", "??", 'X'},
        [MARK_MISSED_MATE] = {TR_LATER("missed mate"), TR_LATER("missed mates"), "詰み逃し", "??",
                              'M'},
    };
    return &words[mark];
}

const char *choice_name(MoveChoice choice) {
    static const char *const names[] = {[CHOICE_UNJUDGED] = "unjudged",
                                        [CHOICE_FORCED] = "forced",
                                        [CHOICE_BEST] = "best",
                                        [CHOICE_OTHER] = "other"};
    return names[choice];
}

NotationText review_move_text(const Review *review, int ply, Move move, Notation notation) {
    const ReviewStep *before = &review->steps[ply - 1];
    if (move != NO_MOVE)
        return notation_of_move(notation, &before->position, move, before->move);
    NotationText words;
    snprintf(words.text, sizeof words.text, "%s",
             before->analysis.kind == ANALYSIS_DECLARES ? tr("declaring a win") : tr("unknown"));
    return words;
}

// Records often call a perpetual check a repetition, so a win on the board outranks their word.
Outcome review_finish(const Review *review) {
    const Outcome stated = record_finish(review->record);
    const Outcome ruled = finish_of_outcome(game_outcome(&review->game, (Rules){0}));
    const bool is_wrong = ruled.winner != COLOR_COUNT && ruled.winner != stated.winner;
    return stated.ending != ENDING_NONE && !is_wrong ? stated : ruled;
}

void review_append_result(const Review *review, Text *text) {
    const Outcome stated = record_finish(review->record);
    const Outcome finish = review_finish(review);
    const int moves = review_move_number(review, review->length);
    outcome_describe(finish, NULL, text);
    text_format(text, tr(" after %d move%s"), moves, moves == 1 ? "" : "s");
    if (stated.ending != ENDING_NONE && !outcome_equals(stated, finish))
        text_append(text, tr(", although the record says otherwise"));
}

double review_shown_rate(const Review *review, Score score, Color color, int decimals) {
    const double unit = pow(10, -decimals);
    const double rate = round(review_win_rate(review, score, color) / unit) * unit;
    return score_is_decisive(score) ? rate : fmin(fmax(rate, unit), 100 - unit);
}

void review_append_drop(const Review *review, const ReviewStep *step, Text *text) {
    const Color mover = step_mover(step);
    const int decimals = step->mark != MARK_MISSED_MATE && step->loss < 2;
    if (step->mark == MARK_MISSED_MATE)
        text_append(text, step->best.length > 0 ? tr("mate") : tr("win"));
    else
        text_format(text, "%.*f%%", decimals,
                    review_shown_rate(review, step->best.score, mover, decimals));
    text_format(text, tr(" to %.*f%%"), decimals,
                review_shown_rate(review, step->analysis.best.score, mover, decimals));
}
