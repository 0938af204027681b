#include "review/review.h"

#include "os/memory.h"
#include "shogi/movegen.h"

#include <math.h>
#include <stdlib.h>

// Win rates. A side below the first is losing; one at the second or above is still in the game.
enum { LOSING = 35, LEVEL = 45 };

static MoveChoice choice_of(const ReviewStep *step) {
    if (step[-1].analysis.kind == ANALYSIS_NONE || step->analysis.kind == ANALYSIS_NONE)
        return CHOICE_UNJUDGED;
    if (step[-1].analysis.kind == ANALYSIS_FORCED)
        return CHOICE_FORCED;
    return step->move == pv_first_move(&step->best) ? CHOICE_BEST : CHOICE_OTHER;
}

static MoveMark mark_of(const ReviewStep *step, const MarkThresholds *least) {
    const Color mover = step_mover(step);
    if (score_is_won_by(step->best.score, mover) &&
        !score_is_won_by(step->analysis.best.score, mover))
        return MARK_MISSED_MATE;
    return step->loss >= least->blunder      ? MARK_BLUNDER
           : step->loss >= least->mistake    ? MARK_MISTAKE
           : step->loss >= least->inaccuracy ? MARK_INACCURACY
                                             : MARK_NONE;
}

static void judge_step(const Review *review, ReviewStep *step) {
    step->choice = choice_of(step);
    step->loss = 0;
    step->mark = MARK_NONE;
    if (step->choice != CHOICE_OTHER)
        return;
    const double drop = review_win_rate(review, step->best.score, step_mover(step)) -
                        review_win_rate(review, step->analysis.best.score, step_mover(step));
    // Rounded as it is shown, so that a mark never contradicts the figure beside it.
    step->loss = drop > 0 ? round(drop * 10) / 10 : 0;
    step->mark = mark_of(step, &review->thresholds);
}

static void count_step(PlayerSummary *summary, const ReviewStep *step) {
    summary->moves++;
    summary->judged += step->choice == CHOICE_BEST || step->choice == CHOICE_OTHER;
    summary->best += step->choice == CHOICE_BEST;
    summary->mean_loss += step->loss;
    summary->marks[step->mark]++;
}

// The costliest marked move of the side that ends up losing, from when it last stood level. A
// mistake in a game that was already being lost turns nothing.
static int find_turning_point(const Review *review) {
    const ReviewStep *steps = review->steps;
    const Score last = steps[review->length].analysis.best.score;
    const Color loser = last.value > 0 ? WHITE : BLACK;
    if (review_win_rate(review, last, loser) >= LOSING)
        return 0;
    int worst = 0;
    for (int ply = review->length; ply > 0; ply--) {
        const ReviewStep *step = &steps[ply];
        if (review_win_rate(review, step->analysis.best.score, loser) >= LEVEL)
            break;
        if (step_mover(step) == loser && step->mark && step->loss >= steps[worst].loss &&
            review_win_rate(review, step->best.score, loser) >= LOSING)
            worst = ply;
    }
    return worst;
}

static void judge_moves(Review *review) {
    review->summaries[BLACK] = review->summaries[WHITE] = (PlayerSummary){0};
    for (ReviewStep *step = review->steps + 1; step <= review->steps + review->length; step++) {
        judge_step(review, step);
        count_step(&review->summaries[step_mover(step)], step);
    }
    for (PlayerSummary *each = review->summaries; each < review->summaries + COLOR_COUNT; each++) {
        each->best_percentage = 100.0 * each->best / max_int(each->judged, 1);
        each->mean_loss /= max_int(each->judged, 1);
    }
    review->turning_point = find_turning_point(review);
}

static bool lay_out_steps(Review *review, Error *error) {
    const Record *record = review->record;
    const int length = record->nodes[record_last_move(record)].ply;
    if (length > MAX_REVIEW_PLIES)
        return FAIL(error, "the game is longer than the limit of %d plies", MAX_REVIEW_PLIES);
    review->length = length;
    record_to_game(record, record_last_move(record), &review->game);
    review->steps = memory_zeroed((size_t)length + 1, sizeof(ReviewStep));
    review->steps[0].position = record->start;
    for (ReviewStep *step = review->steps + 1; step <= review->steps + length; step++) {
        step->node = record_next_move(record, step[-1].node);
        step->move = record->nodes[step->node].move;
        step->position = step[-1].position;
        position_play(&step->position, step->move);
    }
    return true;
}

static Rules rules_of(const Review *review) {
    const bool ended_by_try = record_finish(review->record).ending == ENDING_TRY;
    return (Rules){.impasse = ended_by_try ? IMPASSE_TRY : IMPASSE_NO_RULE};
}

static bool needs_search(Review *review, int ply) {
    ReviewStep *step = &review->steps[ply];
    Move moves[MAX_MOVES];
    if (ply == review->length)
        analysis_of_rules(&review->game, rules_of(review), &step->analysis);
    else if (movegen_legal(&step->position, moves) == 1)
        step->analysis.kind = ANALYSIS_FORCED;
    return step->analysis.kind == ANALYSIS_NONE;
}

static bool run_tasks(const Review *review, EnginePool *pool, const char *label,
                      const PoolTask *tasks, size_t count, Error *error) {
    const PoolTask *failed = engine_pool_run(pool, label, tasks, count, error);
    return !failed ||
           FAIL_AT(error, "before move %d", review_move_number(review, (int)failed->plies + 1));
}

// From the end backwards, so that an engine's memory brings it hindsight.
static bool search_each_position(Review *review, EnginePool *pool, PoolTask *tasks, Error *error) {
    size_t count = 0;
    for (int ply = review->length; ply >= 0; ply--)
        if (needs_search(review, ply))
            tasks[count++] =
                (PoolTask){&review->game, (size_t)ply, NO_MOVE, &review->steps[ply].analysis};
    if (!run_tasks(review, pool, TR_LATER("Analysing"), tasks, count, error))
        return false;

    size_t unscored = 0;
    for (size_t i = 0; i < count; i++)
        unscored += tasks[i].result->kind == ANALYSIS_NONE;
    if (unscored > 0 && unscored == count)
        return FAIL(error, "%s gave no scores", text_string(&pool->engine_name));
    if (unscored > 0)
        engine_pool_warn(
            pool, "gave no score for %zu of %zu positions; the moves next to them are not judged",
            unscored, count);
    return true;
}

static void fill_in_scores(Review *review) {
    ReviewStep *const last = review->steps + review->length;
    const ReviewStep *known = last;
    while (known > review->steps &&
           (known->analysis.kind == ANALYSIS_NONE || known->analysis.kind == ANALYSIS_FORCED))
        known--;
    last->analysis.best.score = known->analysis.best.score;

    for (int ply = review->length - 1; ply >= 0; ply--) {
        ReviewStep *step = &review->steps[ply];
        const Analysis *next = &step[1].analysis;
        if (step->analysis.kind == ANALYSIS_FORCED && next->kind == ANALYSIS_NONE)
            step->analysis.kind = ANALYSIS_NONE;
        if (step->analysis.kind == ANALYSIS_FORCED)
            step->analysis.best = pv_starting_with(step[1].move, &next->best);
        else if (step->analysis.kind == ANALYSIS_NONE)
            step->analysis.best.score = next->best.score;
        step[1].best = step->analysis.best;
    }
}

static bool is_in_doubt(const Review *review, int ply) {
    const ReviewStep *step = &review->steps[ply];
    if (step->mark == MARK_NONE || step->mark == MARK_MISSED_MATE || step->best.length == 0)
        return false;
    Game game = {0};
    record_to_game(review->record, step[-1].node, &game);
    game_play(&game, step->best.moves[0]);
    const bool goes_on = game_outcome(&game, rules_of(review)).ending == ENDING_NONE;
    game_destroy(&game);
    return goes_on;
}

// The move played was searched a ply further than the engine's own choice, so a drop may only be
// bad news that neither move avoids. A mark stands if it survives an equal search of that choice.
static bool check_marks(Review *review, EnginePool *pool, PoolTask *tasks, Error *error) {
    Analysis *results = memory_zeroed((size_t)review->length + 1, sizeof(Analysis));
    size_t count = 0;
    for (int ply = review->length; ply > 0; ply--)
        if (is_in_doubt(review, ply))
            tasks[count++] = (PoolTask){&review->game, (size_t)ply - 1,
                                        review->steps[ply].best.moves[0], &results[ply]};
    const bool ok = run_tasks(review, pool, TR_LATER("Checking the marks"), tasks, count, error);

    for (const PoolTask *task = tasks; task < tasks + count; task++) {
        ReviewStep *step = &review->steps[task->plies + 1];
        const ScoredLine line = pv_starting_with(task->extra_move, &task->result->best);
        if (task->result->kind != ANALYSIS_NONE &&
            score_for(line.score, step_mover(step)) < score_for(step->best.score, step_mover(step)))
            step->best = line;
        analysis_destroy(task->result);
    }
    free(results);
    return ok;
}

bool review_run(Review *review, Record *record, EnginePool *pool, MarkThresholds thresholds,
                Error *error) {
    *review = (Review){.record = record, .pool = pool, .thresholds = thresholds};
    if (!lay_out_steps(review, error))
        return false;
    PoolTask *tasks = memory_zeroed((size_t)review->length + 1, sizeof(PoolTask));
    bool ok = search_each_position(review, pool, tasks, error);
    if (ok) {
        fill_in_scores(review);
        judge_moves(review);
        ok = check_marks(review, pool, tasks, error);
        judge_moves(review);
    }
    free(tasks);
    return ok;
}

void review_destroy(Review *review) {
    for (int ply = 0; review->steps && ply <= review->length; ply++)
        analysis_destroy(&review->steps[ply].analysis);
    free(review->steps);
    game_destroy(&review->game);
    *review = (Review){0};
}

const char *review_player(const Review *review, Color color) {
    const char *name = record_header(review->record, color == BLACK ? HEADER_BLACK : HEADER_WHITE);
    return name ? name : "";
}
