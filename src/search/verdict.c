#include "search/verdict.h"

#include "shogi/mate_in_one.h"
#include "shogi/movegen.h"

static int draw_score(const Worker *worker) {
    return worker->draw_scores[worker->position.side];
}

static int judge_fourth_occurrence(Worker *worker, int ply) {
    const Footprint *now = footprint_at(worker, ply);
    const Recurrence *recurrence = recurrences_look_up(&worker->run->recurrences, now);
    if (!recurrence || frame_at(worker, ply)->look_back < ply)
        return SCORE_NONE;
    const Repetition repetition = footprint_judge(now, ply + recurrence->plies_before_root);
    if (repetition == REPETITION_DRAWS)
        return draw_score(worker);
    return repetition == REPETITION_WINS ? score_win_in(ply) : score_loss_in(ply);
}

// A cycle that lies wholly inside the tree can be run until the game ends.
static int judge_cycle(Worker *worker, int ply, int length, int beta) {
    switch (footprint_judge(footprint_at(worker, ply), length)) {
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

static inline int judge_same_board(Worker *worker, bool is_principal, int ply, int alpha,
                                   int beta) {
    const Footprint *now = footprint_at(worker, ply);
    const int reach = min_int(frame_at(worker, ply)->look_back, LOOK_BACK);
    for (int back = 4; back <= reach; back += 2) {
        const Footprint *then = now - back;
        if (then->board_key != now->board_key)
            continue;
        if (then->hand == now->hand)
            return back <= ply ? judge_cycle(worker, ply, back, beta) : SCORE_NONE;

        // One side has thrown pieces away to get back here. That refutes its play but is no score,
        // so it only ever answers a bound.
        if (is_principal || score_is_proven(alpha) || score_is_proven(beta))
            continue;
        if (hand_covers(now->hand, then->hand))
            return beta;
        if (hand_covers(then->hand, now->hand))
            return alpha;
    }
    return SCORE_NONE;
}

int verdict_from_path(Worker *worker, bool is_principal, int ply, int alpha, int beta) {
    const Position *position = &worker->position;
    if (UNLIKELY(worker->impasse == IMPASSE_TRY)) {
        const Color them = color_other(position->side);
        const Move last = frame_at(worker, ply - 1)->move;
        if (last && move_to(last) == impasse_try_square(them) &&
            move_to(last) == position->kings[them])
            return score_loss_in(ply);
    }
    if (UNLIKELY(worker->run->recurrences.count > 0)) {
        const int score = judge_fourth_occurrence(worker, ply);
        if (score != SCORE_NONE)
            return score;
    }
    if (UNLIKELY(position->move_number > worker->run->move_limit))
        return movegen_has_move(position) ? draw_score(worker) : score_loss_in(ply);
    if (UNLIKELY(ply >= MAX_PLY - 1))
        return evaluator_score(&worker->evaluator, position);
    return judge_same_board(worker, is_principal, ply, alpha, beta);
}

int verdict_from_position(Worker *worker, int ply) {
    const Position *position = &worker->position;
    Move move = mate_in_one(position);
    if (UNLIKELY(worker->impasse == IMPASSE_TRY) && !move)
        move = impasse_try_move(position);
    if (!move && impasse_declare(position, worker->impasse) != DECLARATION_WINS)
        return SCORE_NONE;

    Frame *frame = frame_at(worker, ply);
    frame->pv[0] = move;
    frame->pv_length = move != NO_MOVE;
    const int score = score_win_in(ply + 1);
    table_store(&worker->table, position_key(position), ply,
                (Entry){move, score, MAX_DEPTH, BOUND_EXACT, false});
    return score;
}
