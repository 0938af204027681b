#include "analyze/outputs.h"

#include "analyze/wording.h"
#include "record/json.h"
#include "shogi/sfen.h"

#include <inttypes.h>

static void write_move(const Review *review, int ply, Text *text) {
    const Step *step = &review->steps[ply];
    text_format(text, "\"game\":%" PRId64 ",\"ply\":%d,\"side\":\"%s\",\"player\":", review->number,
                ply, step_mover(step) == BLACK ? "black" : "white");
    json_append_string(text, review_player(review, step_mover(step)));
    text_format(text, ",\"sfen\":\"%s\",\"move\":\"%s\",\"notation\":",
                sfen_of_position(&step[-1].position).text, sfen_of_move(step->move).text);
    json_append_string(text,
                       wording_move(review, ply, step->move, review->settings->notation).text);
}

static void write_outcome(const Review *review, const Step *step, Text *text) {
    const Line *line = &step->opinion.best;
    if (step->opinion.kind == OPINION_NONE) {
        text_append(text, "\"score\":null,\"mate\":null,\"win_rate\":null");
    } else {
        score_append_json(line->score, "", text);
        text_format(text, ",\"win_rate\":%.1f", review_win_rate(review, line->score, BLACK));
    }
    text_append(text, ",\"line\":");
    line_append_json(line, text);
}

static void write_best(const Step *step, Text *text) {
    if (step[-1].opinion.kind == OPINION_NONE)
        text_append(text, "\"best_score\":null,\"best_mate\":null");
    else
        score_append_json(step->best.score, "best_", text);
    text_append(text, ",\"best_line\":");
    line_append_json(&step->best, text);
}

static void write_verdict(const Step *step, Text *text) {
    text_format(text, "\"choice\":\"%s\",\"loss\":", choice_name(step->choice));
    if (step->choice == CHOICE_UNJUDGED)
        text_append(text, "null");
    else
        text_format(text, "%.1f", step->loss);
    if (step->mark == MARK_NONE)
        text_append(text, ",\"mark\":null");
    else
        text_format(text, ",\"mark\":\"%s\"", mark_words(step->mark)->name);
}

void json_lines_write(const Review *review, Text *text) {
    for (int ply = 1; ply <= review->length; ply++) {
        const Step *step = &review->steps[ply];
        text_append_char(text, '{');
        write_move(review, ply, text);
        text_append_char(text, ',');
        write_outcome(review, step, text);
        text_append_char(text, ',');
        write_best(step, text);
        text_append_char(text, ',');
        write_verdict(step, text);
        text_format(text, ",\"turning_point\":%s,", json_boolean(ply == review->turning_point));
        opinion_append_effort_json(&step[-1].opinion, text);
        text_append(text, ",\"candidates\":");
        opinion_append_lines_json(&step[-1].opinion, text);
        text_append(text, "}\n");
    }
}
