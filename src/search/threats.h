// Threats: the squares that each side attacks. They say much about a quiet move: whether it saves a
// piece, whether it lands in safety, and what it attacks or guards from there.
#pragma once

#include "shogi/position.h"

typedef struct {
    Bitboard attacked; // by the opponent
    // Where a dropped piece would be defended, and where one that moved there would.
    Bitboard held, held_twice;
    Bitboard prey;         // the opponent's pieces, but for its pawns and king
    Bitboard king, castle; // its king, and the squares round that
    Bitboard breaches;     // the attacked squares round our own king
} Threats;

typedef enum { LANDING_SAFE, LANDING_DEFENDED, LANDING_LOOSE, LANDING_COUNT } Landing;

// What a piece does from its new square, as bits. Following the sliders further gains nothing.
enum {
    EFFECT_THREATENS = 1,
    EFFECT_CHECKS = 2,
    MAIN_EFFECTS = 4, // the number of ways to combine those above
    EFFECT_BESIEGES = 4,
    EFFECT_PARRIES = 8,
    ALL_EFFECTS = 16,
};

typedef struct {
    bool flees;
    Landing landing;
    unsigned effects;
} MoveThreats;

typedef struct {
    Bitboard once, twice;
} Coverage;

static inline void coverage_add(Coverage *coverage, Bitboard squares) {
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
        coverage_add(&coverage, attack_tables.steps[position->board[from]][from]);
    FOR_EACH_SQUARE (from, pieces & movers[LANCE])
        coverage_add(&coverage, attacks_lance(color, from, occupied));
    FOR_EACH_SQUARE (from, pieces & movers[BISHOP])
        coverage_add(&coverage, attacks_bishop(from, occupied) |
                                    attack_tables.steps[position->board[from]][from]);
    FOR_EACH_SQUARE (from, pieces & movers[ROOK])
        coverage_add(&coverage, attacks_rook(from, occupied) |
                                    attack_tables.steps[position->board[from]][from]);
    return coverage;
}

static inline Threats threats_find(const Position *position) {
    const Color us = position->side;
    const Color them = color_other(us);
    const Coverage held = coverage_of(position, us);
    const Bitboard attacked = coverage_of(position, them).once;
    const Bitboard king = bitboard_of(position->kings[them]);
    return (Threats){.attacked = attacked,
                     .held = held.once,
                     .held_twice = held.twice,
                     .prey = position->by_color[them] & ~position->movers[PAWN] & ~king,
                     .king = king,
                     .castle = attacks_king(position->kings[them]),
                     .breaches = attacks_king(position->kings[us]) & attacked};
}

// `piece` is as it arrives, and `from` is NO_SQUARE for a drop.
SPECIALISED MoveThreats threats_of_move(const Threats *threats, Piece piece, Square from,
                                        Square to) {
    const bool drops = from == NO_SQUARE;
    const Bitboard target = bitboard_of(to);
    const Bitboard exposed = target & threats->attacked;
    const Bitboard defended = drops ? threats->held : threats->held_twice;
    const Bitboard reach = attack_tables.nearby[piece][to];
    return (MoveThreats){.flees = !drops && bitboard_has(threats->attacked, from),
                         .landing = (Landing)((exposed != 0) + ((exposed & ~defended) != 0)),
                         .effects = EFFECT_THREATENS * ((reach & threats->prey) != 0) +
                                    EFFECT_CHECKS * ((reach & threats->king) != 0) +
                                    EFFECT_BESIEGES * ((reach & threats->castle) != 0) +
                                    EFFECT_PARRIES * (((reach | target) & threats->breaches) != 0)};
}
