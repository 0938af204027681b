// Alpha-beta sees a mate only within its depth. The df-pn solver, given a slice of the first
// thread's time now and then, proves mates by checks that are many times longer.
#include "search/worker.h"

#include <string.h>

enum {
    FIRST_SLICE_AT = 4096,
    LONGEST_INTERVAL = 65536, // in nodes of the search
    // With a mate in hand or in sight, its length is all that is left to settle.
    MATING_SHARE = 256,
};

static bool is_playable(const Run *run, const MateResult *result) {
    const int first_number = run->request->game->position.move_number;
    if (result->length == 0 || result->plies > SCORE_WIN - SCORE_PROVEN ||
        result->plies - 1 > run->move_limit - first_number)
        return false;
    for (int i = 0; i < run->root_move_count; i++)
        if (run->root_moves[i] == result->line[0])
            return true;
    return false;
}

static void adopt(Run *run, const Worker *worker, const MateResult *result) {
    Line *line = &run->long_mate.line;
    line->score = score_win_in(result->plies);
    line->depth = worker->root_depth;
    line->selective_depth = max_int(result->plies, line->depth);
    line->length = min_int(result->length, MAX_PLY);
    memcpy(line->moves, result->line, (size_t)line->length * sizeof(Move));
}

static void give_slice(Run *run, const Worker *worker, uint64_t nodes) {
    LongMate *mate = &run->long_mate;
    const SearchRequest *request = run->request;
    const bool has_deadline = run->clock_is_running && run->plan.most != TIME_UNLIMITED;
    const MateQuery query = {
        .game = request->game,
        .want = MATE_WANT_SHORTEST,
        .limits = {.stop = request->signals ? &request->signals->stop : NULL,
                   .nodes = nodes,
                   .deadline = has_deadline ? run->clock_started + run->plan.most : 0},
        // A mate that goes round in a circle could be chosen for ever.
        .never_return = true};
    const MateResult result = mate_solve(run->searcher->mate_solver, &query);
    mate->is_settled = result.verdict == MATE_DISPROVEN || result.shortest;
    if (result.verdict != MATE_PROVEN || !is_playable(run, &result))
        return;
    const bool is_shorter = score_win_in(result.plies) > mate->line.score;
    if (is_shorter || result.shortest)
        adopt(run, worker, &result);
    if (is_shorter && mate->line.score > worker->lines[0].score)
        run_report(run, worker, false);
}

void long_mate_start(Run *run) {
    const Searcher *searcher = run->searcher;
    run->long_mate =
        (LongMate){.next_slice_at = searcher->was_mating ? 0 : FIRST_SLICE_AT,
                   // The solver does not know that a king can win by running to the try square.
                   .is_settled = searcher->tuning.mate_share == 0 ||
                                 run->request->rules.impasse == IMPASSE_TRY};
}

void long_mate_seek(Run *run, const Worker *worker) {
    LongMate *mate = &run->long_mate;
    const uint64_t nodes = worker_nodes(worker);
    // Clients take a line of lower depth for an older one.
    mate->line.depth = worker->root_depth;
    mate->line.selective_depth = max_int(mate->line.selective_depth, worker->root_depth);
    if (mate->is_settled || nodes < mate->next_slice_at)
        return;
    const uint64_t interval =
        (uint64_t)min_int64(max_int64((int64_t)nodes, FIRST_SLICE_AT), LONGEST_INTERVAL);
    const bool is_mating = run->searcher->was_mating || mate->line.length > 0;
    mate->next_slice_at = nodes + interval;
    give_slice(run, worker,
               1 + interval * (uint64_t)(is_mating ? MATING_SHARE : worker->tuning.mate_share) /
                       1024);
}
