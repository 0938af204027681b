#include "review/analysis.h"

#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

ScoredLine pv_starting_with(Move move, const ScoredLine *rest) {
    ScoredLine line = {
        score_a_ply_earlier(rest->score), min_int(rest->length + 1, MAX_EVALUATION_LINE), {move}};
    memcpy(line.moves + 1, rest->moves, (size_t)(line.length - 1) * sizeof(Move));
    return line;
}

void analysis_destroy(Analysis *analysis) {
    free(analysis->others);
    *analysis = (Analysis){0};
}

static bool has_score(const Info *info) {
    return info && info->bound != INFO_NO_SCORE;
}

static ScoredLine line_of_info(const Info *info, Color mover) {
    ScoredLine line = {.score = score_for_black(info->score, mover),
                       .length = min_int(info->pv_length, MAX_EVALUATION_LINE)};
    memcpy(line.moves, info->pv, (size_t)line.length * sizeof(Move));
    return line;
}

static bool has_line_for(const Analysis *analysis, Move move) {
    for (int i = 0; i < analysis->other_count; i++)
        if (analysis->others[i].moves[0] == move)
            return true;
    return pv_first_move(&analysis->best) == move;
}

// A search that was cut short leaves the lower ranks from the depth before, so a move may be there
// twice.
static void add_others(Analysis *analysis, const UsiEngine *engine, int most) {
    if (most == 0)
        return;
    analysis->others = memory_zeroed((size_t)most, sizeof(ScoredLine));
    for (size_t i = 0; i < engine->thinking.count && analysis->other_count < most; i++) {
        const Info *info = &engine->thinking.lines[i];
        if (has_score(info) && info->pv_length > 0 && !has_line_for(analysis, info->pv[0]))
            analysis->others[analysis->other_count++] = line_of_info(info, engine->root.side);
    }
}

Analysis analysis_of_engine(const UsiEngine *engine, int most_lines) {
    const Thinking *thinking = &engine->thinking;
    Analysis analysis = {
        .depth = thinking->depth, .nodes = thinking->nodes, .milliseconds = engine->reply.elapsed};
    if (engine->reply.kind == REPLY_DECLARE) {
        analysis.kind = ANALYSIS_DECLARES;
        analysis.best.score = score_of_winner(engine->root.side);
        return analysis;
    }

    const Move choice = engine->reply.kind == REPLY_MOVE ? engine->reply.move : NO_MOVE;
    const Info *info = choice ? thinking_line_of(thinking, choice) : NULL;
    if (!has_score(info))
        info = thinking->lines && thinking->count > 0 ? thinking->lines : NULL;
    if (has_score(info)) {
        analysis.kind = ANALYSIS_SEARCHED;
        analysis.best = line_of_info(info, engine->root.side);
        analysis.depth = info->depth;
        analysis.selective_depth = info->seldepth;
    }
    // An engine may change its mind after its last info line.
    if (choice && pv_first_move(&analysis.best) != choice)
        analysis.best = (ScoredLine){analysis.best.score, 1, {choice}};
    add_others(&analysis, engine, most_lines - 1);
    return analysis;
}

Analysis analysis_so_far(const UsiEngine *engine, int most_lines) {
    const Thinking *thinking = &engine->thinking;
    Analysis analysis = {.depth = thinking->depth, .nodes = thinking->nodes};
    if (thinking->count == 0 || !has_score(thinking->lines))
        return analysis;
    analysis.kind = ANALYSIS_SEARCHED;
    analysis.best = line_of_info(thinking->lines, engine->root.side);
    add_others(&analysis, engine, most_lines - 1);
    return analysis;
}

bool analysis_of_rules(const Game *game, Rules rules, Analysis *analysis) {
    const Outcome outcome = game_outcome(game, rules);
    if (outcome.ending == ENDING_NONE)
        return false;
    *analysis =
        (Analysis){.kind = ANALYSIS_TERMINAL, .best.score = score_of_winner(outcome.winner)};
    return true;
}
