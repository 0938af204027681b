// The history heuristics: which moves tend to cause cutoffs, and how far the evaluation tends to be
// off. Each thread has its butterfly.
#pragma once

#include "search/threats.h"

// A move is indexed by its piece-to: what lands where, in the mover's view. All pieces that
// move like a gold count as one kind, and each dropped type as a kind of its own.
enum {
    BOARD_KINDS = 10,
    BOARD_PIECE_TO_COUNT = BOARD_KINDS * SQUARE_COUNT,
    PIECE_KINDS = BOARD_KINDS + GOLD,
    PIECE_TO_COUNT = PIECE_KINDS * SQUARE_COUNT,
    HISTORY_LIMIT = 16384,
};

typedef int16_t PieceToHistory[PIECE_TO_COUNT];

// What is known of the quiet moves that flee or not, and land in one way.
typedef struct {
    PieceToHistory by_piece_to[MAIN_EFFECTS];
    int16_t by_kind[PIECE_KINDS][ALL_EFFECTS];
} ThreatHistory;

typedef struct {
    int16_t butterfly[COLOR_COUNT][ORIGIN_COUNT << 7]; // main history, by from and to
    ThreatHistory by_threats[2][LANDING_COUNT];
    int16_t capture[COLOR_COUNT][BOARD_PIECE_TO_COUNT][TYPE_COUNT];
    // Counter-move history follows the opponent's last move, and continuation history our own, two
    // and four plies back. The extra row follows a null move or nothing.
    PieceToHistory counter_move[BOARD_PIECE_TO_COUNT + 1];
    PieceToHistory continuation[BOARD_PIECE_TO_COUNT + 1];
} MoveHistory;

// The rows that apply in one position.
typedef struct {
    int16_t *butterfly, *counter_move, *continuation_2, *continuation_4;
    ThreatHistory (*by_threats)[LANDING_COUNT];
    Threats threats;
} HistoryRows;

// The scores that speak of one quiet move.
typedef struct {
    int16_t *butterfly, *counter_move, *continuation_2, *continuation_4, *by_piece_to, *by_kind;
} HistoryEntries;

static inline int piece_to_on_board(const Position *position, Move move) {
    static const uint8_t kinds[TYPE_COUNT] = {0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9};
    return kinds[piece_type(position_arriving_piece(position, move))] * SQUARE_COUNT +
           square_seen_by(position->side, move_to(move));
}

static inline int piece_to_of_drop(Color color, Move move) {
    return (BOARD_KINDS - PAWN + (int)move_dropped_type(move)) * SQUARE_COUNT +
           square_seen_by(color, move_to(move));
}

static inline int piece_to_of(const Position *position, Move move) {
    return move_is_drop(move) ? piece_to_of_drop(position->side, move)
                              : piece_to_on_board(position, move);
}

static inline HistoryEntries history_of_quiet(const HistoryRows *rows, Move move, int piece_to,
                                              MoveThreats move_threats) {
    ThreatHistory *scores = &rows->by_threats[move_threats.flees][move_threats.landing];
    return (HistoryEntries){
        &rows->butterfly[move % MOVE_PROMOTES],
        &rows->counter_move[piece_to],
        &rows->continuation_2[piece_to],
        &rows->continuation_4[piece_to],
        &scores->by_piece_to[move_threats.effects % MAIN_EFFECTS][piece_to],
        &scores->by_kind[(unsigned)piece_to / SQUARE_COUNT][move_threats.effects]};
}

static inline HistoryEntries history_in_position(const HistoryRows *rows, const Position *position,
                                                 Move move) {
    return history_of_quiet(rows, move, piece_to_of(position, move),
                            threats_of_move(&rows->threats, position_arriving_piece(position, move),
                                            min_int(move_from(move), NO_SQUARE), move_to(move)));
}

static inline int history_sum(HistoryEntries scores) {
    return *scores.butterfly + *scores.counter_move + *scores.continuation_2 +
           (*scores.continuation_4 >> 1) + *scores.by_piece_to + *scores.by_kind;
}

// How much better the move does in this setting than it does anywhere.
static inline int history_from_setting(HistoryEntries scores) {
    return *scores.counter_move + *scores.continuation_2 + *scores.by_piece_to - *scores.butterfly;
}

static inline int16_t *capture_history(MoveHistory *history, const Position *position, Move move) {
    return &history->capture[position->side][piece_to_on_board(position, move)]
                            [piece_type(position->board[move_to(move)])];
}

// History gravity: the nearer a score is to the limit, the less a bonus moves it that way.
static inline void history_update(int16_t *score, int bonus) {
    *score = (int16_t)(*score + bonus - *score * (bonus < 0 ? -bonus : bonus) / HISTORY_LIMIT);
}

// Only the scores that can be found without knowing the threats.
static inline void history_update_main(HistoryEntries scores, int bonus) {
    history_update(scores.butterfly, bonus);
    history_update(scores.counter_move, bonus);
    history_update(scores.continuation_2, bonus);
}

static inline void history_update_quiet(HistoryEntries scores, int bonus) {
    history_update_main(scores, bonus);
    history_update(scores.continuation_4, bonus);
    history_update(scores.by_piece_to, bonus);
    // So many moves share this one that it can afford to learn slowly.
    history_update(scores.by_kind, bonus / 4);
}

// Between searches, since the scores that know nothing of a move's setting go stale soonest.
static inline void history_age(MoveHistory *history) {
    for (Color color = BLACK; color <= WHITE; color++)
        for (size_t i = 0; i < COUNT_OF(history->butterfly[color]); i++)
            history->butterfly[color][i] = (int16_t)(history->butterfly[color][i] * 3 / 4);
}

// Correction history: how far searches have lately landed from the static evaluation in positions
// with the same castle, the same major pieces, the same hands or the same last moves.
enum { CORRECTION_COUNT = 7, CORRECTION_BITS = 13 };

typedef struct {
    int16_t errors[CORRECTION_COUNT][1 << CORRECTION_BITS][COLOR_COUNT];
} CorrectionHistory;

typedef struct {
    int16_t *errors[CORRECTION_COUNT];
} CorrectionEntries;

static inline size_t correction_index(Bitboard pieces, uint64_t salt) {
    const uint64_t mixed = ((uint64_t)pieces ^ (uint64_t)(pieces >> 40)) * 0x9e3779b97f4a7c15;
    return (size_t)(((mixed ^ mixed >> 32) + salt) * 0xbf58476d1ce4e5b9 >> (64 - CORRECTION_BITS));
}

static inline size_t castle_index(const Position *position, Color color) {
    const Square king = position->kings[color];
    return correction_index(attacks_king(king) & position->by_color[color], (uint64_t)king);
}

// `last_piece_tos` is one number for the last two moves.
static inline CorrectionEntries corrections_find(CorrectionHistory *corrections,
                                                 const Position *position, Move last_move,
                                                 Move move_before, int last_piece_tos) {
    const Bitboard majors = position->movers[BISHOP] | position->movers[ROOK];
    const Color side = position->side;
    return (CorrectionEntries){{
        &corrections->errors[0][castle_index(position, BLACK)][side],
        &corrections->errors[1][castle_index(position, WHITE)][side],
        &corrections->errors[2][correction_index(majors, 0)][side],
        &corrections->errors[3][position->derived.hand_key >> (64 - CORRECTION_BITS)][side],
        &corrections->errors[4][correction_index(0, last_move)][side],
        &corrections->errors[5][correction_index(0, move_before)][side],
        &corrections->errors[6][correction_index(0, (uint64_t)last_piece_tos)][side],
    }};
}

static inline int corrections_sum(CorrectionEntries entries) {
    int sum = 0;
    for (int i = 0; i < CORRECTION_COUNT; i++)
        sum += *entries.errors[i];
    return sum;
}

static inline void corrections_update(CorrectionEntries entries, int error, int depth) {
    const int bonus = clamp_int(error * depth, -HISTORY_LIMIT / 4, HISTORY_LIMIT / 4);
    for (int i = 0; i < CORRECTION_COUNT; i++)
        history_update(entries.errors[i], bonus);
}
