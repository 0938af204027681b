#include "search/see.h"

static inline Square cheapest(const Position *position, Bitboard attackers) {
    static const uint8_t rising_value[] = {PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK};
    for (size_t i = 0; i < COUNT_OF(rising_value); i++)
        if (attackers & position->movers[rising_value[i]])
            return bitboard_first(attackers & position->movers[rising_value[i]]);
    return bitboard_first(attackers);
}

// The pieces of `color` that can take on `to`. A pinned piece may only move along its pin.
static inline Bitboard takers(const Position *position, Color color, Square to, Bitboard occupied) {
    Bitboard pieces = position_step_attackers(position, color, to) & occupied;
    FOR_EACH_SQUARE (sniper, position_snipers(position, color, to) & occupied)
        pieces |= squares_between(to, sniper) & occupied ? 0 : bitboard_of(sniper);
    if (UNLIKELY(pieces & position->derived.blockers[color]))
        pieces &= ~position->derived.blockers[color] | ray_through(position->kings[color], to);
    return pieces;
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
        const Bitboard pieces = takers(position, next, to, occupied) & ~bitboard_of(to);
        if (!pieces)
            break;
        const Square from = cheapest(position, pieces);
        occupied ^= bitboard_of(from);
        if (from == position->kings[next] && takers(position, last, to, occupied))
            break;
        surplus = see_value(at_stake) - surplus - 1;
        at_stake = piece_type(position->board[from]);
        last = next;
    }
    return last == position->side;
}
