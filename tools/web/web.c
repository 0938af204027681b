#include "web/web.h"

#include "messages/catalogue.h"
#include "messages/language.h"
#include "record/japanese.h"
#include "record/start.h"
#include "shogi/handicap.h"
#include "shogi/sfen.h"

extern const unsigned char web_css[], dom_js[], position_js[], review_js[], board_js[], graph_js[],
    moves_js[];

void web_append_style(Text *text) {
    text_append(text, (const char *)web_css);
}

void web_append_scripts(Text *text) {
    const unsigned char *const scripts[] = {dom_js,   position_js, review_js,
                                            board_js, graph_js,    moves_js};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        text_append(text, (const char *)scripts[i]);
}

static void write_and_destroy(JsonWriter *json, const char *key, Text *string) {
    json_write_string(json, key, text_string(string));
    text_destroy(string);
}

void web_write_move(JsonWriter *json, const char *key, const Position *position, Move move,
                    Move previous) {
    const Notation western = {.kind = NOTATION_WESTERN};
    const Notation japanese = {.kind = NOTATION_JAPANESE};
    json_begin_object(json, key);
    json_write_string(json, "usi", sfen_of_move(move).text);
    json_write_string(json, "western", notation_of_move(western, position, move, previous).text);
    json_write_string(json, "japanese", notation_of_move(japanese, position, move, previous).text);
    json_end_object(json);
}

void web_write_moves(JsonWriter *json, const char *key, Position position, Move previous,
                     const Move *moves, int count) {
    json_begin_array(json, key);
    for (int i = 0; i < count; i++) {
        web_write_move(json, NULL, &position, moves[i], i > 0 ? moves[i - 1] : previous);
        position_play(&position, moves[i]);
    }
    json_end_array(json);
}

static void write_line(JsonWriter *json, const char *key, const Review *review,
                       const ReviewStep *from, const ScoredLine *line) {
    json_begin_object(json, key);
    json_write_string(json, "score", score_text(line->score).text);
    json_write_fixed(json, "rate", review_win_rate(review, line->score, BLACK), 2);
    json_write_fixed(json, "percent", review_shown_rate(review, line->score, BLACK, 0), 0);
    web_write_moves(json, "moves", from->position, from->move, line->moves, pv_shown_length(line));
    json_end_object(json);
}

static void write_lines(JsonWriter *json, const Review *review, const ReviewStep *step) {
    const Analysis *analysis = &step->analysis;
    json_write_int(json, "depth", analysis->depth);
    json_begin_array(json, "lines");
    for (int i = 0; i <= analysis->other_count; i++)
        write_line(json, NULL, review, step, i == 0 ? &analysis->best : &analysis->others[i - 1]);
    json_end_array(json);
}

void web_write_analysis(JsonWriter *json, const char *key, const Game *game,
                        const Analysis *analysis) {
    const Review usual = {.thresholds = USUAL_MARK_THRESHOLDS};
    const ReviewStep step = {
        .move = game_last_move(game), .position = game->position, .analysis = *analysis};
    json_begin_object(json, key);
    write_lines(json, &usual, &step);
    json_end_object(json);
}

static void write_comment(JsonWriter *json, const Review *review, const ReviewStep *step) {
    const Node *nodes = review->record->nodes;
    Text comment = {0};
    review_append_own_words(&nodes[step->node], &comment);
    // What is said of a resignation or a foul has no step of its own.
    for (NodeId id = nodes[step->node].next; id && nodes[id].kind != NODE_MOVE; id = nodes[id].next)
        if (nodes[id].comment)
            text_format(&comment, "%s%s", comment.length > 0 ? "\n" : "", nodes[id].comment);
    write_and_destroy(json, "comment", &comment);
}

static void write_step(JsonWriter *json, const Review *review, const ReviewStep *step) {
    const Analysis *analysis = &step->analysis;
    json_begin_object(json, NULL);
    if (step > review->steps) {
        web_write_move(json, "move", &step[-1].position, step->move, step[-1].move);
        json_write_string(json, "choice", choice_name(step->choice));
        json_write_fixed(json, "loss", step->loss, 1);
        json_write_string(json, "mark", mark_words(step->mark)->name);
    }
    if (step->choice == CHOICE_OTHER && step->best.length > 0)
        write_line(json, "best", review, &step[-1], &step->best);
    write_comment(json, review, step);
    json_write_bool(json, "scored", analysis->kind != ANALYSIS_NONE);
    json_write_bool(json, "declares", analysis->kind == ANALYSIS_DECLARES);
    write_lines(json, review, step);
    json_end_object(json);
}

static void write_player(JsonWriter *json, const Review *review, Color color) {
    const PlayerSummary *summary = &review->summaries[color];
    const bool is_handicap = handicap_gives_pieces(handicap_of(&review->record->start));
    json_begin_object(json, NULL);
    json_write_string(json, "name", review_player(review, color));
    json_write_string(json, "side",
                      language_is_japanese() ? japanese_side_name(color, is_handicap)
                      : !is_handicap         ? color_name(color)
                      : color == BLACK       ? "Shitate"
                                             : "Uwate");
    json_write_int(json, "judged", summary->judged);
    json_write_fixed(json, "best", summary->best_percentage, 0);
    json_write_fixed(json, "loss", summary->mean_loss, 1);
    json_begin_object(json, "marks");
    for (MoveMark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
        json_write_int(json, mark_words(mark)->name, summary->marks[mark]);
    json_end_object(json);
    json_end_object(json);
}

static void write_facts(JsonWriter *json, const Review *review) {
    static const char *const keys[] = {HEADER_TITLE, HEADER_EVENT, HEADER_SITE, HEADER_START,
                                       HEADER_OPENING};
    const Handicap handicap = handicap_of(&review->record->start);
    Text text = {0};
    review_append_result(review, &text);
    write_and_destroy(json, "result", &text);
    engine_pool_describe(review->pool, &text);
    write_and_destroy(json, "method", &text);
    json_begin_array(json, "facts");
    if (handicap_gives_pieces(handicap)) {
        text_format(&text, tr("%s handicap, given by White (uwate)"),
                    language_is_japanese() ? start_name(handicap, NAMES_OF_KIF)
                                           : handicap_name(handicap));
        write_and_destroy(json, NULL, &text);
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (record_header(review->record, keys[i]))
            json_write_string(json, NULL, record_header(review->record, keys[i]));
    json_end_array(json);
}

void web_write_words(JsonWriter *json, bool in_japanese) {
    json_begin_object(json, "words");
    for (const Translation *entry = ja_page; entry->english && in_japanese; entry++)
        json_write_string(json, entry->english, entry->japanese);
    json_end_object(json);
}

void web_write_review(const Review *review, Notation notation, JsonWriter *json) {
    const bool is_japanese = notation.kind == NOTATION_JAPANESE || notation.kind == NOTATION_KIF;
    json_begin_object(json, NULL);
    web_write_words(json, language_is_japanese());
    write_facts(json, review);
    json_write_string(json, "start", sfen_of_position(&review->record->start).text);
    json_write_int(json, "movesBefore", review_move_number(review, 0));
    json_write_int(json, "turningPoint", review->turning_point);
    json_write_string(json, "notation", is_japanese ? "japanese" : "western");
    json_begin_array(json, "players");
    write_player(json, review, BLACK);
    write_player(json, review, WHITE);
    json_end_array(json);
    json_begin_array(json, "steps");
    for (int ply = 0; ply <= review->length; ply++)
        write_step(json, review, &review->steps[ply]);
    json_end_array(json);
    json_end_object(json);
}
