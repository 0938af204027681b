// Evaluates the positions along a line of play. A move only notes which features change; the
// accumulators catch up when a score is asked for, which many positions never are.
#pragma once

#include "eval/kernel.h"

enum {
    EVAL_LIMIT = 20000,
    EVALUATOR_PLIES = 200,
    CACHED_WEIGHTS_SIZE = 8 << 20, // larger ones come mostly from main memory
    ACCUMULATOR_COUNT = PERSPECTIVE_COUNT + COLOR_COUNT * EVALUATOR_PLIES
};

// What the move into a ply changed, and each side's accumulator there.
typedef struct {
    Feature added[2], removed[2];
    uint8_t changes; // how many of each: two for a capture
    bool is_current[COLOR_COUNT];
    const Perspective *perspectives[COLOR_COUNT];
    int32_t values[COLOR_COUNT];
} EvalPly;

// The position that a perspective last summed (a "Finny table" entry). A king's move changes most
// of its side's rows, but only a few from when it last stood there.
typedef struct {
    Placement placement;
    int32_t value;
    int out_of_play;
    bool is_filled;
} AccumulatorCache;

typedef struct {
    Weights weights; // borrowed
    const Kernel *kernel;
    int ply;
    EvalPly plies[EVALUATOR_PLIES];
    AccumulatorCache caches[PERSPECTIVE_COUNT];
    // Those of the caches, then two a ply. A narrow network touches only the start.
    _Alignas(CACHE_LINE) int16_t accumulators[ACCUMULATOR_COUNT * MAX_WIDTH];
} Evaluator;

void evaluator_start(Evaluator *evaluator, const Weights *weights, const Kernel *kernel,
                     const Position *position);

// Starts again with the same weights, which is quick if the position is like earlier ones.
void evaluator_jump(Evaluator *evaluator, const Position *position);

// Asks memory for the rows that the last move changed, while the move is being made.
void evaluator_prefetch(const Evaluator *evaluator);

// Call before the move is made. A pass needs neither call.
static inline void evaluator_push(Evaluator *evaluator, const Position *position, Move move) {
    EvalPly *next = &evaluator->plies[++evaluator->ply];
    const Color us = position->side;
    const Square to = move_to(move);
    const Piece piece = position_moved_piece(position, move);
    const Piece captured = position->board[to];
    const Hand hand = position->hands[us];

    next->added[0] = feature_on_board(piece + move_promotes(move) * PROMOTION, to);
    next->removed[0] = move_is_drop(move) ? feature_in_hand(us, piece_type(piece),
                                                            hand_count(hand, piece_type(piece)) - 1)
                                          : feature_on_board(piece, move_from(move));
    next->changes = 1;
    if (captured != NO_PIECE) {
        const PieceType type = type_unpromoted(piece_type(captured));
        next->added[1] = feature_in_hand(us, type, hand_count(hand, type));
        next->removed[1] = feature_on_board(captured, to);
        next->changes = 2;
    }
    for (Color color = BLACK; color <= WHITE; color++) {
        next->is_current[color] = false;
        next->perspectives[color] = next[-1].perspectives[color];
    }
    if (piece_type(piece) == KING)
        next->perspectives[us] = evaluator->weights.map->by_king[us][to];
    if (evaluator->weights.size > CACHED_WEIGHTS_SIZE)
        evaluator_prefetch(evaluator);
}

static inline void evaluator_pop(Evaluator *evaluator) {
    evaluator->ply--;
}

// The network's output for the side to move. `position` is the one that the pushed moves lead to.
int32_t evaluator_output(Evaluator *evaluator, const Position *position);

// The same from nothing, and without the feature `missing` unless that is NO_FEATURE.
int32_t eval_output(const Weights *weights, const Position *position, Feature missing);

// An output over FV_SCALE, as YaneuraOu's `e` prints it.
int eval_value(const Weights *weights, int32_t output);

int eval_centipawns(const Weights *weights, int32_t output);

// In centipawns for the side to move, from nothing.
static inline int eval_position(const Weights *weights, const Position *position) {
    return eval_centipawns(weights, eval_output(weights, position, NO_FEATURE));
}

// The search has a unit of its own, in which material is worth the same to every network. So one
// set of margins suits them all.
static inline int evaluator_score(Evaluator *evaluator, const Position *position) {
    const int64_t score = evaluator_output(evaluator, position) * evaluator->weights.search_scale;
    return (int)max_int64(min_int64(score / (1 << 16), EVAL_LIMIT), -EVAL_LIMIT);
}

// Sets `search_scale`. Call it once the numbers are in place.
void eval_calibrate(Weights *weights);

int eval_score_to_centipawns(const Weights *weights, int score);
int eval_centipawns_to_score(const Weights *weights, int centipawns);
