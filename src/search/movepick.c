#include "search/movepick.h"

#include "search/see.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

enum { INDEX_RANGE = 1024, TAKEN = INT32_MIN };
_Static_assert((int)MAX_MOVES <= INDEX_RANGE && MAX_MOVES % PICK_GROUP == 0,
               "keys must hold every move");

void move_picker_start(MovePicker *picker, const Position *position, MoveHistory *history,
                       const Tuning *tuning, const HistoryRows *rows, Move tt_move, Move killer) {
    picker->skip_quiet = picker->want_skipped = picker->winning_captures_only = false;
    picker->position = position;
    picker->history = history;
    picker->tuning = tuning;
    picker->rows = rows;
    picker->stage = PICK_TT_MOVE;
    picker->see_threshold = 0;
    picker->tt_move = tt_move && legality_allows(position, tt_move) ? tt_move : NO_MOVE;
    picker->killer = killer == tt_move ? NO_MOVE : killer;
    picker->bad_count = picker->bad_taken = 0;
}

void move_picker_start_captures(MovePicker *picker, const Position *position, MoveHistory *history,
                                Move tt_move, int threshold) {
    move_picker_start(picker, position, history, NULL, NULL, tt_move, NO_MOVE);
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
    for (int i = picker->count; i < picker->group_count * PICK_GROUP; i++)
        picker->keys[i] = TAKEN;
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
           *capture_history(picker->history, picker->position, move) / 2;
}

static void list_noisy(MovePicker *picker) {
    picker->count = movegen_noisy(picker->position, picker->moves);
    for (int i = 0; i < picker->count; i++)
        picker->keys[i] = capture_score(picker, picker->moves[i]) * INDEX_RANGE + i;
    form_groups(picker);
}

SPECIALISED int32_t quiet_key(const MovePicker *picker, int index, Piece piece, Square from,
                              int piece_to) {
    const Move move = picker->moves[index];
    const Tuning *tuning = picker->tuning;
    const MoveThreats move_threats =
        threats_of_move(&picker->rows->threats, piece, from, move_to(move));
    // Until the histories know better, only pawns are for giving away.
    const int safety = tuning->order_flight * move_threats.flees -
                       tuning->order_attacked * (move_threats.landing != LANDING_SAFE) -
                       tuning->order_loose * (move_threats.landing == LANDING_LOOSE);
    const int prior = safety * (piece_type(piece) != PAWN) +
                      tuning->order_promotion * (from != NO_SQUARE && move_promotes(move)) +
                      tuning->order_threat * (move_threats.effects % MAIN_EFFECTS != 0);
    const int history = history_sum(history_of_quiet(picker->rows, move, piece_to, move_threats));
    return (history + prior) * INDEX_RANGE + index;
}

static void list_quiet(MovePicker *picker) {
    const Position *position = picker->position;
    Move *moves = picker->moves;
    const int on_board = movegen_quiet(position, moves);
    const int count = on_board + movegen_drops(position, moves + on_board);
    for (int i = 0; i < on_board; i++)
        picker->keys[i] = quiet_key(picker, i, position_arriving_piece(position, moves[i]),
                                    move_from(moves[i]), piece_to_on_board(position, moves[i]));
    const Color side = position->side;
    for (int i = on_board; i < count; i++)
        picker->keys[i] = quiet_key(picker, i, piece_of(side, move_dropped_type(moves[i])),
                                    NO_SQUARE, piece_to_of_drop(side, moves[i]));
    picker->count = count;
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
