#include "analyze/opinion.h"

#include "os/memory.h"
#include "shogi/sfen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Line line_starting_with(Move move, const Line *rest) {
    Line line = {
        score_a_ply_earlier(rest->score), min_int(rest->length + 1, MAX_EVALUATION_LINE), {move}};
    memcpy(line.moves + 1, rest->moves, (size_t)(line.length - 1) * sizeof(Move));
    return line;
}

void line_append_json(const Line *line, Text *text) {
    text_append_char(text, '[');
    for (int i = 0; i < line->length; i++)
        text_format(text, "%s\"%s\"", i > 0 ? "," : "", sfen_of_move(line->moves[i]).text);
    text_append_char(text, ']');
}

void opinion_destroy(Opinion *opinion) {
    free(opinion->others);
    *opinion = (Opinion){0};
}

static bool has_score(const Info *info) {
    return info && info->score.kind != INFO_NO_SCORE;
}

static Line line_of_info(const Info *info, Color mover) {
    Line line = {.score = score_of_info(info->score, mover),
                 .length = min_int(info->pv_length, MAX_EVALUATION_LINE)};
    memcpy(line.moves, info->pv, (size_t)line.length * sizeof(Move));
    return line;
}

static bool has_line_for(const Opinion *opinion, Move move) {
    for (int i = 0; i < opinion->other_count; i++)
        if (opinion->others[i].moves[0] == move)
            return true;
    return line_first_move(&opinion->best) == move;
}

// A search that was cut short leaves the lower ranks from the depth before, so a move may be there
// twice.
static void add_others(Opinion *opinion, const UsiEngine *engine, int most) {
    if (most == 0)
        return;
    opinion->others = memory_zeroed((size_t)most, sizeof(Line));
    for (size_t i = 0; i < engine->thinking.count && opinion->other_count < most; i++) {
        const Info *info = &engine->thinking.lines[i];
        if (has_score(info) && info->pv_length > 0 && !has_line_for(opinion, info->pv[0]))
            opinion->others[opinion->other_count++] = line_of_info(info, engine->root.side);
    }
}

Opinion opinion_of_engine(const UsiEngine *engine, int most_lines) {
    const Thinking *thinking = &engine->thinking;
    Opinion opinion = {
        .depth = thinking->depth, .nodes = thinking->nodes, .milliseconds = engine->reply.elapsed};
    if (engine->reply.kind == REPLY_DECLARE) {
        opinion.kind = OPINION_DECLARES;
        opinion.best.score = score_of_winner(engine->root.side);
        return opinion;
    }

    const Move choice = engine->reply.kind == REPLY_MOVE ? engine->reply.move : NO_MOVE;
    const Info *info = choice ? thinking_line_of(thinking, choice) : NULL;
    if (!has_score(info))
        info = thinking->lines && thinking->count > 0 ? thinking->lines : NULL;
    if (has_score(info)) {
        opinion.kind = OPINION_SEARCHED;
        opinion.best = line_of_info(info, engine->root.side);
        opinion.depth = info->depth;
        opinion.selective_depth = info->seldepth;
    }
    // An engine may change its mind after its last info line.
    if (choice && line_first_move(&opinion.best) != choice)
        opinion.best = (Line){opinion.best.score, 1, {choice}};
    add_others(&opinion, engine, most_lines - 1);
    return opinion;
}

bool opinion_of_rules(const Game *game, Rules rules, Opinion *opinion) {
    const Outcome outcome = game_outcome(game, rules);
    if (outcome.ending == ENDING_NONE)
        return false;
    *opinion = (Opinion){.kind = OPINION_SETTLED, .best.score = score_of_winner(outcome.winner)};
    return true;
}

void opinion_append_effort_json(const Opinion *opinion, Text *text) {
    text_format(text, "\"depth\":%d,\"nodes\":%" PRId64 ",\"time_ms\":%" PRId64, opinion->depth,
                opinion->nodes, opinion->milliseconds);
}

void opinion_append_lines_json(const Opinion *opinion, Text *text) {
    text_append_char(text, '[');
    for (int i = 0; opinion->kind != OPINION_NONE && i <= opinion->other_count; i++) {
        const Line *line = i == 0 ? &opinion->best : &opinion->others[i - 1];
        text_append(text, i > 0 ? ",{" : "{");
        score_append_json(line->score, "", text);
        text_append(text, ",\"line\":");
        line_append_json(line, text);
        text_append_char(text, '}');
    }
    text_append_char(text, ']');
}
