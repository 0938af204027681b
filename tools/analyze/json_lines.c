#include "analyze/analyze.h"

#include "shogi/sfen.h"

// `score` is NULL if the engine gave none.
static void write_score(const Score *score, const char *key, const char *mate_key,
                        JsonWriter *json) {
    if (score)
        json_write_int(json, key, score->value);
    else
        json_write_null(json, key);
    if (score && score_mate(*score) != 0)
        json_write_int(json, mate_key, score_mate(*score));
    else
        json_write_null(json, mate_key);
}

static void write_line(const ScoredLine *line, const char *key, JsonWriter *json) {
    json_begin_array(json, key);
    for (int i = 0; i < line->length; i++)
        json_write_string(json, NULL, sfen_of_move(line->moves[i]).text);
    json_end_array(json);
}

void analysis_write_json(const Analysis *analysis, JsonWriter *json) {
    json_write_int(json, "depth", analysis->depth);
    json_write_int(json, "nodes", analysis->nodes);
    json_write_int(json, "time_ms", analysis->milliseconds);
    json_begin_array(json, "candidates");
    for (int i = 0; analysis->kind != ANALYSIS_NONE && i <= analysis->other_count; i++) {
        const ScoredLine *line = i == 0 ? &analysis->best : &analysis->others[i - 1];
        json_begin_object(json, NULL);
        write_score(&line->score, "score", "mate", json);
        write_line(line, "line", json);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_judgement(const Review *review, const ReviewStep *step, JsonWriter *json) {
    const ScoredLine *line = &step->analysis.best;
    const bool is_scored = step->analysis.kind != ANALYSIS_NONE;
    const bool was_scored = step[-1].analysis.kind != ANALYSIS_NONE;
    write_score(is_scored ? &line->score : NULL, "score", "mate", json);
    if (is_scored)
        json_write_fixed(json, "win_rate", review_win_rate(review, line->score, BLACK), 1);
    else
        json_write_null(json, "win_rate");
    write_line(line, "line", json);
    write_score(was_scored ? &step->best.score : NULL, "best_score", "best_mate", json);
    write_line(&step->best, "best_line", json);
    json_write_string(json, "choice", choice_name(step->choice));
    if (step->choice != CHOICE_UNJUDGED)
        json_write_fixed(json, "loss", step->loss, 1);
    else
        json_write_null(json, "loss");
    json_write_string(json, "mark", step->mark ? mark_words(step->mark)->name : NULL);
}

void review_write_json_lines(const Review *review, const char *file, int64_t number,
                             Notation notation, Text *text) {
    JsonWriter json = {.text = text};
    for (int ply = 1; ply <= review->length; ply++) {
        const ReviewStep *step = &review->steps[ply];
        json_begin_object(&json, NULL);
        json_write_string(&json, "file", file);
        json_write_int(&json, "game", number);
        json_write_int(&json, "ply", review_move_number(review, ply));
        json_write_string(&json, "side", step_mover(step) == BLACK ? "black" : "white");
        json_write_string(&json, "player", review_player(review, step_mover(step)));
        json_write_string(&json, "sfen", sfen_of_position(&step[-1].position).text);
        json_write_string(&json, "move", sfen_of_move(step->move).text);
        json_write_string(&json, "notation",
                          review_move_text(review, ply, step->move, notation).text);
        write_judgement(review, step, &json);
        json_write_bool(&json, "turning_point", ply == review->turning_point);
        analysis_write_json(&step[-1].analysis, &json);
        json_end_object(&json);
        text_append_char(text, '\n');
    }
}
