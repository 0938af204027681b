// What a thread has learnt about moves in this game: which ones tend to refute.
#pragma once

#include "search/danger.h"

// A move is remembered by its "arrival": what lands where, in the mover's view. All pieces that
// move like a gold count as one kind, and each dropped type as a kind of its own.
enum {
    BOARD_KINDS = 10,
    BOARD_ARRIVALS = BOARD_KINDS * SQUARE_COUNT,
    ARRIVAL_KINDS = BOARD_KINDS + GOLD,
    ARRIVALS = ARRIVAL_KINDS * SQUARE_COUNT,
    HISTORY_LIMIT = 16384,
};

typedef int16_t ArrivalScores[ARRIVALS];

// What is known of the quiet moves that flee or not, and land in one way.
typedef struct {
    ArrivalScores by_arrival[MAIN_EFFECTS];
    int16_t by_kind[ARRIVAL_KINDS][ALL_EFFECTS];
} ProspectScores;

typedef struct {
    int16_t quiet[COLOR_COUNT][ORIGIN_COUNT << 7];
    ProspectScores prospects[2][LANDING_COUNT];
    int16_t noisy[COLOR_COUNT][BOARD_ARRIVALS][TYPE_COUNT];
    // After the opponent's last move, and after either of our own last two. The extra row follows a
    // pass or nothing.
    ArrivalScores replies[BOARD_ARRIVALS + 1];
    ArrivalScores follow_ups[BOARD_ARRIVALS + 1];
} History;

// The rows that apply in one position.
typedef struct {
    int16_t *quiet, *reply, *follow_up, *late_follow_up;
    ProspectScores (*prospects)[LANDING_COUNT];
    Dangers dangers;
} QuietRows;

// The scores that speak of one quiet move.
typedef struct {
    int16_t *own, *reply, *follow_up, *late_follow_up, *by_arrival, *by_kind;
} QuietScores;

static inline int arrival_on_board(const Position *position, Move move) {
    static const uint8_t kinds[TYPE_COUNT] = {0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9};
    return kinds[piece_type(position_arriving_piece(position, move))] * SQUARE_COUNT +
           square_seen_by(position->side, move_to(move));
}

static inline int arrival_of_drop(Color color, Move move) {
    return (BOARD_KINDS - PAWN + (int)move_dropped_type(move)) * SQUARE_COUNT +
           square_seen_by(color, move_to(move));
}

static inline int arrival_of(const Position *position, Move move) {
    return move_is_drop(move) ? arrival_of_drop(position->side, move)
                              : arrival_on_board(position, move);
}

static inline QuietScores history_of_quiet(const QuietRows *rows, Move move, int arrival,
                                           Prospect prospect) {
    ProspectScores *scores = &rows->prospects[prospect.flees][prospect.landing];
    return (QuietScores){&rows->quiet[move % MOVE_PROMOTES],
                         &rows->reply[arrival],
                         &rows->follow_up[arrival],
                         &rows->late_follow_up[arrival],
                         &scores->by_arrival[prospect.effects % MAIN_EFFECTS][arrival],
                         &scores->by_kind[(unsigned)arrival / SQUARE_COUNT][prospect.effects]};
}

static inline QuietScores history_in_position(const QuietRows *rows, const Position *position,
                                              Move move) {
    return history_of_quiet(rows, move, arrival_of(position, move),
                            dangers_prospect(&rows->dangers,
                                             position_arriving_piece(position, move),
                                             min_int(move_from(move), NO_SQUARE), move_to(move)));
}

static inline int history_sum(QuietScores scores) {
    return *scores.own + *scores.reply + *scores.follow_up + (*scores.late_follow_up >> 1) +
           *scores.by_arrival + *scores.by_kind;
}

// How much better the move does in this setting than it does anywhere.
static inline int history_from_setting(QuietScores scores) {
    return *scores.reply + *scores.follow_up + *scores.by_arrival - *scores.own;
}

static inline int16_t *history_of_noisy(History *history, const Position *position, Move move) {
    return &history->noisy[position->side][arrival_on_board(position, move)]
                          [piece_type(position->board[move_to(move)])];
}

// The nearer a score is to the limit, the less a bonus moves it that way.
static inline void history_nudge(int16_t *score, int bonus) {
    *score = (int16_t)(*score + bonus - *score * (bonus < 0 ? -bonus : bonus) / HISTORY_LIMIT);
}

// Only the scores that can be found without knowing the dangers.
static inline void history_nudge_move(QuietScores scores, int bonus) {
    history_nudge(scores.own, bonus);
    history_nudge(scores.reply, bonus);
    history_nudge(scores.follow_up, bonus);
}

static inline void history_nudge_quiet(QuietScores scores, int bonus) {
    history_nudge_move(scores, bonus);
    history_nudge(scores.late_follow_up, bonus);
    history_nudge(scores.by_arrival, bonus);
    // So many moves share this one that it can afford to learn slowly.
    history_nudge(scores.by_kind, bonus / 4);
}

// Between searches, since the scores that know nothing of a move's setting go stale soonest.
static inline void history_fade(History *history) {
    for (Color color = BLACK; color <= WHITE; color++)
        for (size_t i = 0; i < COUNT_OF(history->quiet[color]); i++)
            history->quiet[color][i] = (int16_t)(history->quiet[color][i] * 3 / 4);
}
