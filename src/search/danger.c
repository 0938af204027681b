#include "search/danger.h"

typedef struct {
    Bitboard once, twice;
} Coverage;

static inline void cover(Coverage *coverage, Bitboard squares) {
    coverage->twice |= coverage->once & squares;
    coverage->once |= squares;
}

SPECIALISED Coverage coverage_of(const Position *position, Color color) {
    const Bitboard *movers = position->movers;
    const Bitboard pieces = position->by_color[color];
    const Bitboard occupied = position_occupied(position);
    const Bitboard steppers = (movers[KNIGHT] | movers[SILVER] | movers[GOLD] | movers[KING]) &
                              ~(movers[BISHOP] | movers[ROOK]);
    Coverage coverage = {attacks_pawns(color, pieces & movers[PAWN]), 0};
    FOR_EACH_SQUARE (from, pieces & steppers)
        cover(&coverage, attack_tables.steps[position->board[from]][from]);
    FOR_EACH_SQUARE (from, pieces & movers[LANCE])
        cover(&coverage, attacks_lance(color, from, occupied));
    FOR_EACH_SQUARE (from, pieces & movers[BISHOP])
        cover(&coverage,
              attacks_bishop(from, occupied) | attack_tables.steps[position->board[from]][from]);
    FOR_EACH_SQUARE (from, pieces & movers[ROOK])
        cover(&coverage,
              attacks_rook(from, occupied) | attack_tables.steps[position->board[from]][from]);
    return coverage;
}

Dangers dangers_find(const Position *position) {
    const Color us = position->side;
    const Color them = color_other(us);
    const Coverage held = coverage_of(position, us);
    const Bitboard attacked = coverage_of(position, them).once;
    const Bitboard king = bitboard_of(position->kings[them]);
    return (Dangers){.attacked = attacked,
                     .held = held.once,
                     .held_twice = held.twice,
                     .prey = position->by_color[them] & ~position->movers[PAWN] & ~king,
                     .king = king,
                     .castle = attacks_king(position->kings[them]),
                     .breaches = attacks_king(position->kings[us]) & attacked};
}
