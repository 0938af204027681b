#include "search/terminal.h"

#include "os/memory.h"
#include "search/worker.h"
#include "shogi/checks.h"
#include "shogi/movegen.h"

#include <stdlib.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_positions(const void *left, const void *right) {
    const RepetitionKey *a = &((const Threefold *)left)->key;
    const RepetitionKey *b = &((const Threefold *)right)->key;
    return a->board_key != b->board_key ? ORDER(a->board_key, b->board_key)
                                        : ORDER(a->hand, b->hand);
}

static int compare_latest_first(const void *left, const void *right) {
    const Threefold *a = left;
    const Threefold *b = right;
    const int order = compare_positions(a, b);
    return order ? order : ORDER(a->plies_before_root, b->plies_before_root);
}

static void find_threefolds(TerminalRules *rules, const Game *game) {
    const size_t total = game->length + 1;
    Threefold *items = memory_resize(NULL, total, sizeof *items);
    for (size_t i = 0; i < total; i++)
        items[i] = (Threefold){game->keys[i], (ptrdiff_t)(game->length - i)};
    qsort(items, total, sizeof *items, compare_latest_first);

    size_t count = 0;
    int run = 0;
    RepetitionKey previous = items[0].key;
    for (size_t i = 0; i < total; i++) {
        run = repetition_key_equals(&items[i].key, &previous) ? run + 1 : 1;
        previous = items[i].key;
        if (run == 3)
            items[count++] = items[i];
    }
    rules->threefolds = items;
    rules->threefold_count = count;
}

TerminalRules terminal_rules_create(const Game *game, Rules rules, int draw_score) {
    // Some clients play on past the limit, and then need real moves.
    const bool has_limit = rules.move_limit >= game->position.move_number;
    TerminalRules made = {.impasse = rules.impasse,
                          .move_limit = has_limit ? rules.move_limit : INT32_MAX};
    made.draw_scores[game->position.side] = draw_score;
    made.draw_scores[color_other(game->position.side)] = -draw_score;
    find_threefolds(&made, game);
    return made;
}

void terminal_rules_destroy(TerminalRules *rules) {
    memory_free(rules->threefolds);
}

static int draw_score(const SearchWorker *worker) {
    return worker->rules.draw_scores[worker->position.side];
}

static int judge_fourth_occurrence(SearchWorker *worker, int ply) {
    const RepetitionKey *now = stack_key(&worker->stack, ply);
    const Threefold *threefold =
        bsearch(&(Threefold){*now, 0}, worker->rules.threefolds, worker->rules.threefold_count,
                sizeof(Threefold), compare_positions);
    if (!threefold || stack_frame(&worker->stack, ply)->plies_from_null < ply)
        return SCORE_NONE;
    const Repetition repetition = repetition_judge(now, ply + threefold->plies_before_root);
    if (repetition == REPETITION_DRAWS)
        return draw_score(worker);
    return repetition == REPETITION_WINS ? score_win_in(ply) : score_loss_in(ply);
}

// A cycle that lies wholly inside the tree can be run until the game ends.
static int judge_cycle(SearchWorker *worker, int ply, int length, int beta) {
    switch (repetition_judge(stack_key(&worker->stack, ply), length)) {
    case REPETITION_DRAWS:
        return draw_score(worker);
    case REPETITION_WINS:
        // The checker must do something else, which is all that the parent needs to learn. A win
        // is claimed only when its other moves are known to lose too.
        return score_is_proven(beta) ? score_win_in(ply + 2 * length) : beta;
    default:
        // The checker is to move, and may yet leave the cycle.
        return SCORE_NONE;
    }
}

static inline int judge_same_board(SearchWorker *worker, bool is_pv, int ply, int alpha, int beta) {
    const RepetitionKey *now = stack_key(&worker->stack, ply);
    const int reach = min_int(stack_frame(&worker->stack, ply)->plies_from_null, REPETITION_PLIES);
    for (int back = 4; back <= reach; back += 2) {
        const RepetitionKey *then = now - back;
        if (then->board_key != now->board_key)
            continue;
        if (then->hand == now->hand)
            return back <= ply ? judge_cycle(worker, ply, back, beta) : SCORE_NONE;

        // A superior or inferior position: one side has thrown pieces away to get back here. That
        // refutes its play but is no score, so it only ever answers a bound.
        if (is_pv || score_is_proven(alpha) || score_is_proven(beta))
            continue;
        if (hand_covers(now->hand, then->hand))
            return beta;
        if (hand_covers(then->hand, now->hand))
            return alpha;
    }
    return SCORE_NONE;
}

int terminal_by_path(SearchWorker *worker, bool is_pv, int ply, int alpha, int beta) {
    const Position *position = &worker->position;
    if (UNLIKELY(worker->rules.impasse == IMPASSE_TRY)) {
        const Color them = color_other(position->side);
        const Move last = stack_frame(&worker->stack, ply - 1)->move;
        if (last && move_to(last) == impasse_try_square(them) &&
            move_to(last) == position->kings[them])
            return score_loss_in(ply);
    }
    if (UNLIKELY(worker->rules.threefold_count > 0)) {
        const int score = judge_fourth_occurrence(worker, ply);
        if (score != SCORE_NONE)
            return score;
    }
    if (UNLIKELY(position->move_number > worker->rules.move_limit))
        return movegen_has_move(position) ? draw_score(worker) : score_loss_in(ply);
    if (UNLIKELY(ply >= MAX_PLY - 1))
        return evaluator_score(&worker->evaluator, position);
    return judge_same_board(worker, is_pv, ply, alpha, beta);
}

int terminal_by_win(SearchWorker *worker, int ply) {
    const Position *position = &worker->position;
    Move move = mate_in_one(position);
    if (UNLIKELY(worker->rules.impasse == IMPASSE_TRY) && !move)
        move = impasse_try_move(position);
    if (!move && impasse_declare(position, worker->rules.impasse) != DECLARATION_WINS)
        return SCORE_NONE;

    StackFrame *frame = stack_frame(&worker->stack, ply);
    frame->pv[0] = move;
    frame->pv_length = move != NO_MOVE;
    const int score = score_win_in(ply + 1);
    // A win cuts at any depth. Depth only guards an entry from replacement, and these are too many
    // and too cheap for that: they would take over the table.
    tt_store(&worker->tt, position_key(position), ply,
             (TTEntry){move, score, 0, BOUND_EXACT, false});
    return score;
}
