#include "analyze/review.h"

#include "analyze/judge.h"
#include "analyze/printing.h"
#include "cli/arguments.h"
#include "os/memory.h"
#include "shogi/movegen.h"

#include <stdlib.h>

// A position for the engines: that of a step, or one move off the game's path from there.
typedef struct {
    int ply;
    Move detour;
    Opinion opinion;
} Query;

typedef struct {
    Review *review;
    Rules rules;
    Query *queries; // room for one a step
    size_t count;
} Inquiry;

static Opinion *pose(const void *context, size_t index, Game *game) {
    const Inquiry *inquiry = context;
    Query *query = &inquiry->queries[index];
    record_to_game(inquiry->review->record, inquiry->review->steps[query->ply].node, game);
    if (query->detour)
        game_play(game, query->detour);
    return &query->opinion;
}

static void locate(const void *context, size_t index, Error *error) {
    const Inquiry *inquiry = context;
    error_locate(error, "before move %d", inquiry->queries[index].ply + 1);
}

static bool ask(Inquiry *inquiry, Panel *panel, const char *label, Error *error) {
    return panel_ask(panel, &(Questions){label, inquiry->count, pose, locate, inquiry}, error);
}

static bool lay_out_steps(Review *review, Error *error) {
    const Record *record = review->record;
    const int length = record->nodes[record_last_move(record)].ply;
    if (length > MAX_REVIEW_PLIES)
        return FAIL(error, "the game is longer than the limit of %d plies", MAX_REVIEW_PLIES);
    review->length = length;
    review->steps = memory_zeroed((size_t)length + 1, sizeof(Step));
    review->steps[0].position = record->start;
    for (Step *step = review->steps + 1; step <= review->steps + length; step++) {
        step->node = record_next_move(record, step[-1].node);
        step->move = record->nodes[step->node].move;
        step->position = step[-1].position;
        position_play(&step->position, step->move);
    }
    return true;
}

static bool needs_search(const Inquiry *inquiry, int ply) {
    Step *step = &inquiry->review->steps[ply];
    if (ply < inquiry->review->length) {
        Move moves[MAX_MOVES];
        if (movegen_legal(&step->position, moves) == 1)
            step->opinion.kind = OPINION_FORCED;
    } else {
        Game game = {0};
        record_to_game(inquiry->review->record, step->node, &game);
        opinion_of_rules(&game, inquiry->rules, &step->opinion);
        game_destroy(&game);
    }
    return step->opinion.kind == OPINION_NONE;
}

// From the end backwards, so that an engine's memory brings it hindsight.
static bool search_each_position(Inquiry *inquiry, Panel *panel, Error *error) {
    Review *review = inquiry->review;
    for (int ply = review->length; ply >= 0; ply--)
        if (needs_search(inquiry, ply))
            inquiry->queries[inquiry->count++] = (Query){.ply = ply};
    const bool ok = ask(inquiry, panel, "Analysing", error);

    size_t unscored = 0;
    for (const Query *query = inquiry->queries; query < inquiry->queries + inquiry->count;
         query++) {
        review->steps[query->ply].opinion = query->opinion;
        unscored += query->opinion.kind == OPINION_NONE;
    }
    if (!ok || unscored == 0)
        return ok;
    if (unscored == inquiry->count)
        return FAIL(error, "%s gave no scores", text_string(&panel->engine_name));
    program_note(PROGRAM_NAME,
                 "%s gave no score for %zu of %zu positions; the moves next to them are not judged",
                 text_string(&panel->engine_name), unscored, inquiry->count);
    return true;
}

static void fill_in_scores(Review *review) {
    Step *const last = review->steps + review->length;
    const Step *known = last;
    while (known > review->steps &&
           (known->opinion.kind == OPINION_NONE || known->opinion.kind == OPINION_FORCED))
        known--;
    last->opinion.best.score = known->opinion.best.score;

    for (int ply = review->length - 1; ply >= 0; ply--) {
        Step *step = &review->steps[ply];
        const Opinion *next = &step[1].opinion;
        if (step->opinion.kind == OPINION_FORCED && next->kind == OPINION_NONE)
            step->opinion.kind = OPINION_NONE;
        if (step->opinion.kind == OPINION_FORCED)
            step->opinion.best = line_starting_with(step[1].move, &next->best);
        else if (step->opinion.kind == OPINION_NONE)
            step->opinion.best.score = next->best.score;
    }
}

static bool is_in_doubt(const Inquiry *inquiry, int ply) {
    const Step *step = &inquiry->review->steps[ply];
    if (step->mark == MARK_NONE || step->mark == MARK_MISSED_MATE || step->best.length == 0)
        return false;
    Game game = {0};
    record_to_game(inquiry->review->record, step[-1].node, &game);
    game_play(&game, step->best.moves[0]);
    const bool goes_on = game_outcome(&game, inquiry->rules).ending == ENDING_NONE;
    game_destroy(&game);
    return goes_on;
}

// The move played was searched a ply further than the engine's own choice, so a drop may only be
// bad news that neither move avoids. A mark stands if it survives an equal search of that choice.
static bool check_marks(Inquiry *inquiry, Panel *panel, Error *error) {
    Review *review = inquiry->review;
    inquiry->count = 0;
    for (int ply = review->length; ply > 0; ply--)
        if (is_in_doubt(inquiry, ply))
            inquiry->queries[inquiry->count++] =
                (Query){.ply = ply - 1, .detour = review->steps[ply].best.moves[0]};
    const bool ok = ask(inquiry, panel, "Checking the marks", error);

    for (Query *query = inquiry->queries; query < inquiry->queries + inquiry->count; query++) {
        Step *step = &review->steps[query->ply + 1];
        const Line line = line_starting_with(query->detour, &query->opinion.best);
        if (query->opinion.kind != OPINION_NONE &&
            score_for(line.score, step_mover(step)) < score_for(step->best.score, step_mover(step)))
            step->best = line;
        opinion_destroy(&query->opinion);
    }
    return ok;
}

static bool inquire(Inquiry *inquiry, Panel *panel, Error *error) {
    Review *review = inquiry->review;
    if (!search_each_position(inquiry, panel, error))
        return false;
    fill_in_scores(review);
    for (int ply = 1; ply <= review->length; ply++)
        review->steps[ply].best = review->steps[ply - 1].opinion.best;
    judge_review(review);
    if (!check_marks(inquiry, panel, error))
        return false;
    judge_review(review);
    return true;
}

bool review_run(Review *review, Record *record, int64_t number, Panel *panel, Error *error) {
    *review = (Review){.record = record, .settings = panel->settings, .number = number};
    panel_describe(panel, &review->method);
    if (!lay_out_steps(review, error))
        return false;
    const bool ended_by_try = record_finish(record).reason == FINISH_TRY;
    Inquiry inquiry = {.review = review,
                       .rules.impasse = ended_by_try ? IMPASSE_TRY : IMPASSE_NO_RULE,
                       .queries = memory_zeroed((size_t)review->length + 1, sizeof(Query))};
    const bool ok = inquire(&inquiry, panel, error);
    free(inquiry.queries);
    return ok;
}

void review_destroy(Review *review) {
    for (int ply = 0; review->steps && ply <= review->length; ply++)
        opinion_destroy(&review->steps[ply].opinion);
    free(review->steps);
    text_destroy(&review->method);
    *review = (Review){0};
}

const char *review_player(const Review *review, Color color) {
    const char *name = record_header(review->record, color == BLACK ? HEADER_BLACK : HEADER_WHITE);
    return name ? name : "";
}
