#include "analyze/wording.h"

#include "record/audit.h"

enum { LONGEST_LINE_SHOWN = 12 };

const MarkWords *mark_words(Mark mark) {
    static const MarkWords words[MARK_COUNT] = {
        [MARK_NONE] = {"", "", "", "", ' '},
        [MARK_INACCURACY] = {"inaccuracy", "inaccuracies", "疑問手", "?!", '.'},
        [MARK_MISTAKE] = {"mistake", "mistakes", "悪手", "?", '?'},
        [MARK_BLUNDER] = {"blunder", "blunders", "大悪手", "??", 'X'},
        [MARK_MISSED_MATE] = {"missed mate", "missed mates", "詰み逃し", "??", 'M'},
    };
    return &words[mark];
}

const char *choice_name(Choice choice) {
    static const char *const names[] = {[CHOICE_UNJUDGED] = "unjudged",
                                        [CHOICE_FORCED] = "forced",
                                        [CHOICE_BEST] = "best",
                                        [CHOICE_OTHER] = "other"};
    return names[choice];
}

NotationText wording_move(const Review *review, int ply, Move move, Notation notation) {
    const Step *before = &review->steps[ply - 1];
    if (move != NO_MOVE)
        return notation_of_move(notation, &before->position, move, before->move);
    return before->opinion.kind == OPINION_DECLARES ? (NotationText){"declaring a win"}
                                                    : (NotationText){"unknown"};
}

void wording_result(const Review *review, Text *text) {
    const Finish finish = audit_finish(review->record);
    if (finish.winner != COLOR_COUNT)
        text_format(text, "%s wins", color_name(finish.winner));
    else
        text_append(text, finish_result(finish) == RESULT_DRAW ? "Drawn" : "No result");
    if (finish_result(finish) != RESULT_UNKNOWN && finish.reason != FINISH_UNSTATED &&
        finish.reason != FINISH_DRAW)
        text_format(text, " by %s", finish_name(finish.reason));
    text_format(text, " after %d move%s", review->length, review->length == 1 ? "" : "s");
}

void wording_drop(const Review *review, const Step *step, Text *text) {
    text_format(text, "%.0f%% to %.0f%%",
                review_win_rate(review, step->best.score, step_mover(step)),
                review_win_rate(review, step->opinion.best.score, step_mover(step)));
}

int wording_line_length(const Line *line) {
    return score_is_proven(line->score) ? line->length : min_int(line->length, LONGEST_LINE_SHOWN);
}
