#include "search/history.h"

#include "search/see.h"
#include "shogi/movegen.h"

#include <string.h>

enum { KILLER_RANK = RANK_STEPS - 1, SINGLE_RANKS = 8 };

// Until the tables know better, only pawns are for giving away. In eighths.
static int guess_from_tactics(int kind, Tactics tactics) {
    static const int by_landing[LANDING_COUNT] = {0, -2, -8, -12};
    const bool is_pawn = kind == kind_of(PAWN, false) || kind == kind_of(PAWN, true);
    return by_landing[tactics_landing(tactics)] * !is_pawn + 4 * (int)tactics_flight(tactics) +
           3 * (int)tactics_aim(tactics) + 4 * ((tactics & EFFECT_CHECKS) != 0);
}

void history_clear(MoveHistory *history) {
    memset(history, 0, sizeof *history);
    for (int kind = 0; kind < PIECE_KINDS; kind++)
        for (Tactics tactics = 0; tactics < TACTICS_COUNT; tactics++)
            history->by_kind[kind][tactics] =
                (FineLogit)(guess_from_tactics(kind, tactics) * FINE_UNIT / 8);
    for (int depth = 0; depth < DEPTH_STEPS; depth++) {
        for (int rank = 0; rank < RANK_STEPS; rank++) {
            const int fall = rank == KILLER_RANK ? 0 : min_int(rank, SINGLE_RANKS) * FINE_UNIT / 5;
            history->noisy.by_rank[depth][rank] = (FineLogit)-fall;
            history->quiet.by_rank[depth][rank] = (FineLogit)(-fall - FINE_UNIT * 3 / 2);
        }
    }
}

// Which of `count` equal steps from `low` to `high` holds the value, or is nearest to it.
static inline int step_of(int value, int low, int high, int count) {
    return (clamp_int(value, low, high - 1) - low) * count / (high - low);
}

void history_find_rows(HistoryRows *rows, MoveHistory *history, const Position *position,
                       const int earlier[2], int gap) {
    threats_find(&rows->threats, position);
    const Color side = position->side;
    const int loss = rows->threats.loss;
    const Square hanging = loss > 0 ? square_seen_by(side, rows->threats.hanging) : NO_SQUARE;
    const Bitboard majors = position->movers[BISHOP] | position->movers[ROOK];
    rows->history = history;
    rows->butterfly = history->butterfly[side];
    rows->counter_move = history->counter_move[earlier[0]];
    rows->continuation = history->continuation[earlier[1]];
    rows->by_hanging = history->by_hanging[hanging];
    rows->by_majors = history->by_majors[bitboard_hash(majors, side, MAJORS_BITS)];
    rows->danger = loss > 0 ? 1 + step_of(loss, -80, 2020, DANGER_STEPS - 1) : 0;
    rows->lag =
        position_in_check(position) ? LAG_STEPS - 1 : step_of(gap, -500, 1500, LAG_STEPS - 1);
}

static inline int exchange_step(const Position *position, Move move, Tactics tactics) {
    return tactics_landing(tactics) == LANDING_SAFE ? 3
           : see_at_least(position, move, 0)        ? 2
                                                    : see_at_least(position, move, -600);
}

// Replaces the entries that only quiet moves have.
static inline void find_noisy(HistoryEntries *entries, const HistoryRows *rows,
                              const Position *position, Move move, Move last_move,
                              Tactics tactics) {
    MoveHistory *history = rows->history;
    const PieceType victim = piece_type(position->board[move_to(move)]);
    const bool recaptures = last_move && move_to(last_move) == move_to(move);
    entries->coarse[0] = capture_history(history, position, move);
    entries->coarse[1] =
        &history
             ->by_exchange[rows->lag][victim][exchange_step(position, move, tactics)][recaptures];
    entries->fine[0] = &history->noisy.by_danger[rows->danger][tactics];
    entries->fine[1] = &history->noisy.by_lag[rows->lag][tactics];
    entries->fine[2] = &history->by_victim[victim][tactics];
}

static inline size_t surroundings_index(const Position *position, Move move) {
    const Bitboard near = attacks_king(move_to(move));
    // The shift clears the three files that the neighbours span.
    const Bitboard pieces = (near & position->by_color[BLACK]) | (near & position->by_color[WHITE])
                                                                     << 32;
    return bitboard_hash(pieces, (uint64_t)move * COLOR_COUNT + position->side, SURROUNDINGS_BITS);
}

static inline int rank_step(int rank) {
    const int grouped = SINGLE_RANKS + (rank - SINGLE_RANKS) / 4;
    return rank < SINGLE_RANKS ? rank : min_int(grouped, KILLER_RANK - 1);
}

void history_forecast(Forecast *forecast, const HistoryRows *rows, const Outlook *outlook,
                      const Position *position, Move move, int rank, int cutoffs) {
    MoveHistory *history = rows->history;
    HistoryEntries *entries = &forecast->entries;
    const PieceType type = piece_type(position_arriving_piece(position, move));
    const int kind = kind_of(type, move_is_drop(move));
    forecast->is_noisy = movegen_is_noisy(position, move);
    forecast->gives_check = position_gives_check(position, move);
    forecast->tactics =
        tactics_of(&rows->threats, type, min_int(move_from(move), NO_SQUARE), move_to(move));
    entries->coarse[6] = &history->by_surroundings[surroundings_index(position, move)];
    __builtin_prefetch(entries->coarse[6]);
    history_find_quiet(entries, rows, move, kind, piece_to_of(kind, position->side, move),
                       forecast->tactics);
    if (forecast->is_noisy)
        find_noisy(entries, rows, position, move, outlook->last_move, forecast->tactics);

    ClassHistory *tables = forecast->is_noisy ? &history->noisy : &history->quiet;
    const int shallow = min_int(outlook->depth, SHALLOW_STEPS) - 1;
    const int gap = position_in_check(position) ? GAP_STEPS - 1
                                                : step_of(outlook->gap, -800, 2000, GAP_STEPS - 1);
    const int tt_gap = outlook->tt_bound == BOUND_NONE
                           ? TT_GAP_STEPS - 1
                           : step_of(outlook->tt_gap, -700, 600, TT_GAP_STEPS - 1);
    entries->fine[3] = &tables->by_rank[min_int(outlook->depth, DEPTH_STEPS) - 1]
                                       [move == outlook->killer ? KILLER_RANK : rank_step(rank)];
    entries->fine[4] = &tables->by_gap[shallow][gap];
    entries->fine[5] = &tables->by_tt_gap[shallow][tt_gap][outlook->tt_bound];
    entries->fine[6] = &tables->by_traits[outlook->traits][min_int(cutoffs, CUTOFF_STEPS - 1)]
                                         [forecast->gives_check];
    forecast->logit = history_sum(entries, COARSE_ENTRIES, FINE_ENTRIES) / (FINE_UNIT / LOGIT_UNIT);
}

// Integers keep every machine's tree the same.
int logit_to_chance(int logit) {
    // The odds of the less likely outcome are 2^-halvings, with a parabola for the fraction.
    const int size = min_int(max_int(logit, -logit), 12 * LOGIT_UNIT);
    const int halvings = size * 1477 / 1024;
    const int fraction = halvings % LOGIT_UNIT;
    const unsigned odds =
        (unsigned)(CERTAIN - 43 * fraction + 11 * fraction * fraction / LOGIT_UNIT) >>
        halvings / LOGIT_UNIT;
    const int less = (int)(odds * (CERTAIN / 2) / (CERTAIN + odds)) * 2;
    return logit < 0 ? less : CERTAIN - less;
}

// In eighths. A deep success is rare and took many nodes to find, so it counts many times over.
// This also makes the forecasts of deep nodes hopeful, so that they prune and reduce less.
static inline int weight_of_result(const Tuning *tuning, int depth, bool beat_alpha) {
    enum { DEEP = 4, DEEPEST = 12 };
    const bool is_deep_success = beat_alpha && depth >= DEEP;
    return 8 + is_deep_success * tuning->learning_deep_success * min_int(depth, DEEPEST);
}

void history_learn(const Forecast *forecast, const Tuning *tuning, int depth, bool beat_alpha,
                   uint64_t dither) {
    const int miss = beat_alpha * CERTAIN - logit_to_chance(forecast->logit);
    const int error = miss * weight_of_result(tuning, depth, beat_alpha) / 8;
    const int carry = (int)(dither * 40503 % CERTAIN);
    // The shifts divide by CERTAIN, and round down.
    const int coarse = (error * tuning->learning_rate / (FINE_UNIT / COARSE_UNIT) + carry) >> 16;
    const int fine = (error * tuning->learning_rate_tactics + carry) >> 16;
    const int slow = (error * tuning->learning_rate_node + carry) >> 16;
    for (int i = 0; i < COARSE_ENTRIES && coarse != 0; i++) {
        CoarseLogit *entry = forecast->entries.coarse[i];
        *entry = (CoarseLogit)clamp_int(*entry + coarse, INT8_MIN, INT8_MAX);
    }
    for (int i = 0; i < FINE_ENTRIES; i++) {
        FineLogit *entry = forecast->entries.fine[i];
        const int step = i < FINE_FOR_ORDER ? fine : slow;
        *entry = (FineLogit)clamp_int(*entry + step, INT16_MIN, INT16_MAX);
    }
}
