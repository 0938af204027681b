#include "search/movepick.h"

#include "search/see.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

enum { INDEX_RANGE = 1024, TAKEN = INT32_MIN };
_Static_assert((int)MAX_MOVES <= INDEX_RANGE && MAX_MOVES % PICK_GROUP == 0,
               "keys must hold every move");

void move_picker_start(MovePicker *picker, const Position *position, MoveHistory *history,
                       const Tuning *tuning, Move tt_move, Move killer) {
    picker->skip_quiet = picker->want_skipped = picker->winning_captures_only = false;
    picker->position = position;
    picker->history = history;
    picker->tuning = tuning;
    picker->stage = PICK_TT_MOVE;
    picker->see_threshold = 0;
    picker->tt_move = tt_move && legality_allows(position, tt_move) ? tt_move : NO_MOVE;
    picker->killer = killer == tt_move ? NO_MOVE : killer;
    picker->bad_count = picker->bad_taken = 0;
}

void move_picker_start_captures(MovePicker *picker, const Position *position, MoveHistory *history,
                                Move tt_move, int threshold) {
    move_picker_start(picker, position, history, NULL, tt_move, NO_MOVE);
    if (picker->tt_move &&
        !(movegen_is_noisy(position, tt_move) && see_at_least(position, tt_move, threshold)))
        picker->tt_move = NO_MOVE;
    picker->winning_captures_only = true;
    picker->see_threshold = threshold;
}

static inline int32_t best_in_group(const MovePicker *picker, int group) {
    int32_t best = TAKEN;
    for (int i = 0; i < PICK_GROUP; i++)
        best = max_int(best, picker->keys[group * PICK_GROUP + i]);
    return best;
}

static inline void form_groups(MovePicker *picker) {
    picker->group_count = (picker->count + PICK_GROUP - 1) / PICK_GROUP;
    for (int i = 0; i < PICK_GROUP; i++)
        picker->keys[picker->count + i] = TAKEN;
    for (int group = 0; group < picker->group_count; group++)
        picker->group_bests[group] = best_in_group(picker, group);
}

static inline Move take_best(MovePicker *picker) {
    int32_t best = TAKEN;
    for (int group = 0; group < picker->group_count; group++)
        best = max_int(best, picker->group_bests[group]);
    if (best == TAKEN)
        return NO_MOVE;
    const int index = best & (INDEX_RANGE - 1);
    picker->keys[index] = TAKEN;
    picker->group_bests[index / PICK_GROUP] = best_in_group(picker, index / PICK_GROUP);
    return picker->moves[index];
}

// Most valuable victim (MVV), and capture history.
static inline int capture_score(const MovePicker *picker, Move move) {
    return 8 * see_gain(picker->position, move) +
           32 * *capture_history(picker->history, picker->position, move);
}

static void list_noisy(MovePicker *picker) {
    picker->count = movegen_noisy(picker->position, picker->moves);
    for (int i = 0; i < picker->count; i++)
        picker->keys[i] = capture_score(picker, picker->moves[i]) * INDEX_RANGE + i;
    form_groups(picker);
}

// `type` is as the piece arrives, and `from` is NO_SQUARE for a drop.
SPECIALISED int quiet_score(const HistoryRows *rows, Color side, Move move, PieceType type,
                            Square from) {
    const int kind = kind_of(type, from == NO_SQUARE);
    HistoryEntries entries;
    history_find_quiet(&entries, rows, move, kind, piece_to_of(kind, side, move),
                       tactics_of(&rows->threats, type, from, move_to(move)));
    return history_sum(&entries, COARSE_FOR_ORDER, FINE_FOR_ORDER);
}

static inline void score_quiet(MovePicker *picker, int on_board) {
    const Color side = picker->position->side;
    const HistoryRows *rows = &picker->rows;
    const int promotion = picker->tuning->order_promotion;
    const int count = picker->count;
    for (int i = 0; i < on_board; i++) {
        const Move move = picker->moves[i];
        const Square from = min_int(move_from(move), SQUARE_COUNT - 1); // so that it is no drop
        const PieceType type =
            piece_type(picker->position->board[from]) + move_promotes(move) * PROMOTION;
        const int score =
            quiet_score(rows, side, move, type, from) + promotion * move_promotes(move);
        picker->keys[i] = score * INDEX_RANGE + i;
    }
    for (int i = on_board; i < count; i++) {
        const Move move = picker->moves[i];
        picker->keys[i] =
            quiet_score(rows, side, move, move_dropped_type(move), NO_SQUARE) * INDEX_RANGE + i;
    }
}

__attribute__((noinline)) static void list_quiet(MovePicker *picker) {
    // These rows are seldom in the cache, and can arrive while the moves are generated.
    for (int i = 0; i < PIECE_TO_COUNT && !position_in_check(picker->position); i += CACHE_LINE) {
        __builtin_prefetch(&picker->rows.counter_move[i]);
        __builtin_prefetch(&picker->rows.continuation[i]);
        __builtin_prefetch(&picker->rows.by_majors[i]);
    }
    const int on_board = movegen_quiet(picker->position, picker->moves);
    picker->count = on_board + movegen_drops(picker->position, picker->moves + on_board);
    score_quiet(picker, on_board);
    form_groups(picker);
}

// In the main search, the more a move promises, the more its exchange may lose.
static inline int good_capture_threshold(const MovePicker *picker, Move move) {
    return picker->winning_captures_only
               ? picker->see_threshold
               : -capture_score(picker, move) * picker->tuning->order_noisy_slack / 1024;
}

static Move next_good_noisy(MovePicker *picker) {
    for (Move move; (move = take_best(picker));) {
        if (move == picker->tt_move)
            continue;
        if (see_at_least(picker->position, move, good_capture_threshold(picker, move)))
            return move;
        picker->bad_noisy[picker->bad_count++] = move;
    }
    return NO_MOVE;
}

static bool killer_is_playable(const MovePicker *picker) {
    const Position *position = picker->position;
    return picker->killer && legality_allows(position, picker->killer) &&
           !movegen_is_noisy(position, picker->killer) &&
           !movegen_is_skipped(position, picker->killer);
}

static Move next_quiet(MovePicker *picker) {
    Move move;
    do
        move = take_best(picker);
    while (move && (move == picker->tt_move || move == picker->killer));
    return move;
}

static Move next_skipped(MovePicker *picker) {
    while (picker->count > 0) {
        const Move move = picker->moves[--picker->count];
        if (move != picker->tt_move && movegen_is_skipped(picker->position, move))
            return move;
    }
    return NO_MOVE;
}

Move move_picker_next(MovePicker *picker) {
    Move move;
    switch (picker->stage) {
    case PICK_TT_MOVE:
        picker->stage = PICK_LIST_NOISY;
        if (picker->tt_move)
            return picker->tt_move;
        // fall through
    case PICK_LIST_NOISY:
        list_noisy(picker);
        picker->stage = PICK_GOOD_NOISY;
        // fall through
    case PICK_GOOD_NOISY:
        if ((move = next_good_noisy(picker)) || picker->winning_captures_only)
            return move;
        picker->stage = PICK_LIST_QUIET;
        if (!picker->skip_quiet && killer_is_playable(picker))
            return picker->killer;
        // fall through
    case PICK_LIST_QUIET:
        if (!picker->skip_quiet)
            list_quiet(picker);
        picker->stage = PICK_QUIET;
        // fall through
    case PICK_QUIET:
        if (!picker->skip_quiet && (move = next_quiet(picker)))
            return move;
        picker->stage = PICK_BAD_NOISY;
        // fall through
    case PICK_BAD_NOISY:
        if (picker->bad_taken < picker->bad_count)
            return picker->bad_noisy[picker->bad_taken++];
        picker->count = picker->want_skipped ? movegen_legal(picker->position, picker->moves) : 0;
        picker->stage = PICK_SKIPPED;
        // fall through
    case PICK_SKIPPED:
        return next_skipped(picker);
    }
    return NO_MOVE;
}
