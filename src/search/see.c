#include "search/see.h"

// The cheapest piece of `color` that can take on `to`, or NO_SQUARE.
static inline Square cheapest_taker(const Position *position, Color color, Square to,
                                    Bitboard occupied) {
    static const uint8_t order[TYPE_COUNT] = {0, 0, 1, 2, 3, 5, 6, 4, 7, 4, 4, 4, 4, 5, 6};
    enum { STEP = 128, NONE = 8 * STEP + NO_SQUARE };
    Bitboard pieces = position_aimed_at(position, color, to) & occupied;
    // A pinned piece may only move along its pin.
    if (UNLIKELY(pieces & position->derived.blockers[color]))
        pieces &= ~position->derived.blockers[color] | ray_through(position->kings[color], to);
    int cheapest = NONE;
    FOR_EACH_SQUARE (from, pieces) {
        const bool is_blocked = (squares_between(to, from) & occupied) != 0;
        const int cost = order[piece_type(position->board[from])] * STEP + from;
        cheapest = min_int(cheapest, cost + is_blocked * NONE);
    }
    return cheapest & (STEP - 1);
}

bool see_at_least(const Position *position, Move move, int threshold) {
    // How far the side that captured last is above what it needs, if nothing more is taken.
    int surplus = see_gain(position, move) - threshold;
    if (surplus < 0)
        return false;

    const Square to = move_to(move);
    Bitboard occupied =
        position_occupied(position) & ~bitboard_of(min_int(move_from(move), NO_SQUARE));
    PieceType at_stake = piece_type(position_arriving_piece(position, move));
    Color last = position->side;
    while (surplus < see_value(at_stake)) {
        const Color next = color_other(last);
        const Square from = cheapest_taker(position, next, to, occupied);
        if (from == NO_SQUARE)
            break;
        occupied ^= bitboard_of(from);
        if (from == position->kings[next] &&
            cheapest_taker(position, last, to, occupied) != NO_SQUARE)
            break;
        surplus = see_value(at_stake) - surplus - 1;
        at_stake = piece_type(position->board[from]);
        last = next;
    }
    return last == position->side;
}
