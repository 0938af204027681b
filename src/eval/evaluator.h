// Evaluates the positions along a line of play. A move only notes which features change; the sums
// catch up when a score is asked for, which many positions never are.
#pragma once

#include "eval/kernel.h"

enum { EVAL_LIMIT = 20000, EVALUATOR_PLIES = 200 };

// What the move into a ply changed, and each view's state there.
typedef struct {
    Feature added[2], removed[2];
    bool captures; // if so, both pairs are used
    bool summed[COLOR_COUNT];
    const View *views[COLOR_COUNT];
    int32_t values[COLOR_COUNT];
} EvalPly;

enum { KING_CHOICES = COLOR_COUNT * (SQUARE_COUNT + 1), BOARD_WORDS = (SQUARE_COUNT + 7) / 8 };

// The position that a view last summed with its king on some square. A king's move changes most of
// its view's features, but only a few from when it last stood there.
typedef struct {
    uint64_t board[BOARD_WORDS];
    Hand hands[COLOR_COUNT];
    int32_t value;
    bool is_summed;
} LastVisit;

typedef struct {
    Weights weights; // borrowed
    const Kernel *kernel;
    int ply;
    EvalPly plies[EVALUATOR_PLIES];
    LastVisit visits[KING_CHOICES];
    _Alignas(CACHE_LINE) int16_t visit_lanes[KING_CHOICES * MAX_LANES];
    _Alignas(CACHE_LINE) int16_t lanes[EVALUATOR_PLIES * COLOR_COUNT * MAX_LANES];
} Evaluator;

// Fills the read-only tables, those of the rules included. Call it before all else, from any
// thread.
void eval_init(void);

void evaluator_start(Evaluator *evaluator, const Weights *weights, const Kernel *kernel,
                     const Position *position);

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
    next->captures = captured != NO_PIECE;
    if (next->captures) {
        const PieceType type = type_unpromoted(piece_type(captured));
        next->added[1] = feature_in_hand(us, type, hand_count(hand, type));
        next->removed[1] = feature_on_board(captured, to);
    }
    for (Color color = BLACK; color <= WHITE; color++) {
        next->summed[color] = false;
        next->views[color] = next[-1].views[color];
    }
    if (piece_type(piece) == KING)
        next->views[us] = features_view(us, to);
}

static inline void evaluator_pop(Evaluator *evaluator) {
    evaluator->ply--;
}

// In centipawns for the side to move. `position` is the one that the pushed moves lead to.
int evaluator_score(Evaluator *evaluator, const Position *position);

// The same score from nothing.
int eval_position(const Weights *weights, const Position *position);

// The score with one feature left out, such as a piece lifted off the board.
int eval_without(const Weights *weights, const Position *position, Feature missing);
