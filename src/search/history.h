// The history heuristic as a forecast: the chance that a move will beat alpha. Its logit (log-odds)
// is a sum of entries from many tables, and each move that is searched pulls its entries towards
// what happened. This is online logistic regression, so tables that know the same thing do not
// count it twice. Each thread has its own.
#pragma once

#include "search/threats.h"
#include "search/tt.h"
#include "search/tuning.h"

// A move is indexed by its piece-to: what kind of piece lands where, in the mover's view. All
// pieces that move like a gold count as one kind, and each dropped type as a kind of its own.
enum {
    BOARD_KINDS = 10,
    BOARD_PIECE_TO_COUNT = BOARD_KINDS * SQUARE_COUNT,
    PIECE_KINDS = BOARD_KINDS + GOLD,
    PIECE_TO_COUNT = PIECE_KINDS * SQUARE_COUNT,
};

static inline int kind_of(PieceType arriving, bool drops) {
    static const uint8_t kinds[TYPE_COUNT] = {0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9};
    return drops ? BOARD_KINDS + (int)arriving - PAWN : kinds[arriving];
}

static inline int piece_to_of(int kind, Color side, Move move) {
    return kind * SQUARE_COUNT + square_seen_by(side, move_to(move));
}

// Counts a drop as a move on the board.
static inline int piece_to_on_board(const Position *position, Move move) {
    const PieceType type = piece_type(position_arriving_piece(position, move));
    return piece_to_of(kind_of(type, false), position->side, move);
}

// A forecast's logit is in 1/LOGIT_UNIT. The small tables keep finer steps, to learn slowly from
// their many moves, and the large ones coarser steps, to stay in the cache.
enum { LOGIT_UNIT = 1024, FINE_UNIT = 4096, COARSE_UNIT = 32 };
typedef int16_t FineLogit;
typedef int8_t CoarseLogit;

// What else a node knows of itself, as bits.
enum {
    TRAIT_PV = 1,
    TRAIT_CUT = 2,
    TRAIT_HAS_TT_MOVE = 4,
    TRAIT_SINGULAR_SEARCH = 8,
    TRAIT_WAS_PV = 16,
    TRAIT_IMPROVING = 32,
    TRAIT_COUNT = 64,
};

// How many steps each scale has.
enum {
    DANGER_STEPS = 6,   // what our hanging piece would cost
    LAG_STEPS = 13,     // how far the evaluation is below alpha; the last is for check
    GAP_STEPS = 42,     // the same, more finely
    TT_GAP_STEPS = 14,  // how far the table's score is below alpha; the last is for none
    EXCHANGE_STEPS = 4, // how a capture fares on its square
    CUTOFF_STEPS = 4,
    RANK_STEPS = 27, // the move's place in the order; the last is for the killer move
    DEPTH_STEPS = 16,
    SHALLOW_STEPS = 5, // depth again, where only the last plies differ
};

enum { MAJORS_BITS = 8, SURROUNDINGS_BITS = 16 };

typedef CoarseLogit PieceToHistory[PIECE_TO_COUNT];
typedef FineLogit TacticsHistory[TACTICS_COUNT];

// The tables that quiet and noisy moves do not share.
typedef struct {
    TacticsHistory by_danger[DANGER_STEPS], by_lag[LAG_STEPS];
    FineLogit by_rank[DEPTH_STEPS][RANK_STEPS];
    FineLogit by_gap[SHALLOW_STEPS][GAP_STEPS];
    FineLogit by_tt_gap[SHALLOW_STEPS][TT_GAP_STEPS][BOUND_EXACT + 1];
    FineLogit by_traits[TRAIT_COUNT][CUTOFF_STEPS][2]; // the last index: whether it checks
} ClassHistory;

typedef struct {
    // Counter-move history follows the opponent's last move, and continuation history our own. The
    // extra row follows a null move or nothing.
    PieceToHistory counter_move[BOARD_PIECE_TO_COUNT + 1];
    PieceToHistory continuation[BOARD_PIECE_TO_COUNT + 1];
    PieceToHistory by_hanging[SQUARE_COUNT + 1];
    PieceToHistory by_majors[1 << MAJORS_BITS];          // where the rooks and bishops stand
    CoarseLogit by_surroundings[1 << SURROUNDINGS_BITS]; // the move, and the pieces by its target

    ClassHistory quiet;
    CoarseLogit butterfly[COLOR_COUNT][ORIGIN_COUNT << 7];    // by from and to
    PieceToHistory by_outline[TACTICS_COUNT / EFFECT_CHECKS]; // tactics, less the small effects
    TacticsHistory by_kind[PIECE_KINDS];

    ClassHistory noisy;
    CoarseLogit capture[BOARD_PIECE_TO_COUNT][TYPE_COUNT];
    CoarseLogit by_exchange[LAG_STEPS][TYPE_COUNT][EXCHANGE_STEPS][2]; // and whether it recaptures
    TacticsHistory by_victim[TYPE_COUNT];
} MoveHistory;

// Forgets all but a first guess.
void history_clear(MoveHistory *history);

// The rows that apply in one position.
typedef struct {
    MoveHistory *history;
    CoarseLogit *butterfly, *counter_move, *continuation, *by_hanging, *by_majors;
    int danger, lag;
    Threats threats;
} HistoryRows;

// `earlier` holds the piece-tos of the last move and of the one before. `gap` is how far the
// evaluation is below alpha.
void history_find_rows(HistoryRows *rows, MoveHistory *history, const Position *position,
                       const int earlier[2], int gap);

// The entries that speak of one move. Those for the order are quick enough to find for every move.
enum { COARSE_FOR_ORDER = 6, FINE_FOR_ORDER = 3, COARSE_ENTRIES = 7, FINE_ENTRIES = 7 };

typedef struct {
    CoarseLogit *coarse[COARSE_ENTRIES];
    FineLogit *fine[FINE_ENTRIES];
} HistoryEntries;

SPECIALISED void history_find_quiet(HistoryEntries *entries, const HistoryRows *rows, Move move,
                                    int kind, int piece_to, Tactics tactics) {
    MoveHistory *history = rows->history;
    entries->coarse[0] = &rows->butterfly[move % MOVE_PROMOTES];
    entries->coarse[1] = &history->by_outline[tactics / EFFECT_CHECKS][piece_to];
    entries->coarse[2] = &rows->counter_move[piece_to];
    entries->coarse[3] = &rows->continuation[piece_to];
    entries->coarse[4] = &rows->by_hanging[piece_to];
    entries->coarse[5] = &rows->by_majors[piece_to];
    entries->fine[0] = &history->quiet.by_danger[rows->danger][tactics];
    entries->fine[1] = &history->quiet.by_lag[rows->lag][tactics];
    entries->fine[2] = &history->by_kind[kind][tactics];
}

// In 1/FINE_UNIT.
SPECIALISED int history_sum(const HistoryEntries *entries, int coarse_count, int fine_count) {
    int sum = 0;
    for (int i = 0; i < coarse_count; i++)
        sum += *entries->coarse[i];
    sum *= FINE_UNIT / COARSE_UNIT;
    for (int i = 0; i < fine_count; i++)
        sum += *entries->fine[i];
    return sum;
}

static inline CoarseLogit *capture_history(MoveHistory *history, const Position *position,
                                           Move move) {
    return &history->capture[piece_to_on_board(position, move)]
                            [piece_type(position->board[move_to(move)])];
}

// What a node knows that bears on all its moves alike. The gaps are from a score up to alpha.
typedef struct {
    int depth;
    unsigned traits;
    int gap, tt_gap;
    Bound tt_bound;
    Move last_move, killer;
} Outlook;

typedef struct {
    bool is_noisy, gives_check;
    Tactics tactics;
    int logit;
    HistoryEntries entries;
} Forecast;

// `rank` counts the moves before this one, and `cutoffs` the replies that have lately cut.
void history_forecast(Forecast *forecast, const HistoryRows *rows, const Outlook *outlook,
                      const Position *position, Move move, int rank, int cutoffs);

// Steps too small for a table are rounded up or down by `dither`, which must vary between calls.
void history_learn(const Forecast *forecast, const Tuning *tuning, int depth, bool beat_alpha,
                   uint64_t dither);

// The logistic function: the chance that a logit stands for, in 1/CERTAIN.
enum { CERTAIN = 1 << 16 };
int logit_to_chance(int logit);
