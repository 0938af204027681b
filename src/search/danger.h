// Where each side's pieces bear, which says much about a quiet move: whether it saves a piece,
// whether it lands in safety, and what it attacks or guards from there.
#pragma once

#include "shogi/position.h"

typedef struct {
    Bitboard attacked; // by the opponent
    // Where a dropped piece would be defended, and where one that moved there would.
    Bitboard held, held_twice;
    Bitboard prey;         // the opponent's pieces, but for its pawns and king
    Bitboard king, castle; // its king, and the squares round that
    Bitboard breaches;     // the attacked squares round our own king
} Dangers;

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
} Prospect;

Dangers dangers_find(const Position *position);

// `piece` is as it arrives, and `from` is NO_SQUARE for a drop.
SPECIALISED Prospect dangers_prospect(const Dangers *dangers, Piece piece, Square from, Square to) {
    const bool drops = from == NO_SQUARE;
    const Bitboard target = bitboard_of(to);
    const Bitboard exposed = target & dangers->attacked;
    const Bitboard defended = drops ? dangers->held : dangers->held_twice;
    const Bitboard reach = attack_tables.nearby[piece][to];
    return (Prospect){.flees = !drops && bitboard_has(dangers->attacked, from),
                      .landing = (Landing)((exposed != 0) + ((exposed & ~defended) != 0)),
                      .effects = EFFECT_THREATENS * ((reach & dangers->prey) != 0) +
                                 EFFECT_CHECKS * ((reach & dangers->king) != 0) +
                                 EFFECT_BESIEGES * ((reach & dangers->castle) != 0) +
                                 EFFECT_PARRIES * (((reach | target) & dangers->breaches) != 0)};
}
