// Threats: the squares that each side attacks. They say much about a move: whether it saves a
// piece, whether it lands in safety, and what it attacks or guards from there. Together these are
// the move's tactics.
#pragma once

#include "shogi/position.h"

#include <string.h>

// Pieces by what they are worth in an exchange.
typedef enum { WORTH_PAWN, WORTH_MINOR, WORTH_MAJOR, WORTH_COUNT } Worth;

typedef enum { FLIGHT_NONE, FLIGHT_FROM_ATTACK, FLIGHT_OF_HANGING, FLIGHT_COUNT } Flight;

typedef enum {
    LANDING_SAFE,
    LANDING_EVEN,      // attacked and defended
    LANDING_OUTPRICED, // defended, but attacked by a piece of less worth
    LANDING_LOOSE,
    LANDING_COUNT
} Landing;

// What a piece does to its neighbours, the king and pawns apart. It would win one that is loose or
// worth more than itself. Following the sliders further gains nothing.
typedef enum { AIM_NONE, AIM_TOUCHES, AIM_WINS, AIM_WINS_MAJOR, AIM_COUNT } Aim;

// What a piece does to the kings, as bits.
enum { EFFECT_BESIEGES = 1, EFFECT_PARRIES = 2, EFFECT_CHECKS = 4, EFFECT_COUNT = 8 };

// All four in one number, below TACTICS_COUNT.
typedef unsigned Tactics;
enum { TACTICS_COUNT = FLIGHT_COUNT * LANDING_COUNT * AIM_COUNT * EFFECT_COUNT };

static inline Tactics tactics_from(Flight flight, Landing landing, Aim aim, unsigned effects) {
    return ((flight * LANDING_COUNT + landing) * AIM_COUNT + aim) * EFFECT_COUNT + effects;
}

static inline Flight tactics_flight(Tactics tactics) {
    return tactics / (LANDING_COUNT * AIM_COUNT * EFFECT_COUNT);
}

static inline Aim tactics_aim(Tactics tactics) {
    return tactics / EFFECT_COUNT % AIM_COUNT;
}

static inline Landing tactics_landing(Tactics tactics) {
    return tactics / (AIM_COUNT * EFFECT_COUNT) % LANDING_COUNT;
}

// What there is to attack or guard on a square. The low bits are the effect of doing so.
enum {
    MARK_CASTLE = EFFECT_BESIEGES, // next to the opponent's king
    MARK_BREACH = EFFECT_PARRIES,  // next to our own, and attacked
    MARK_KING = EFFECT_CHECKS,
    MARK_PREY = 8,       // and, shifted left by 1, 2 or 3: if it is loose, a major piece, or both
    MARK_ATTACKED = 128, // a piece of ours
};

// The marks lie on a board with a border, file after file, so one load fetches a file's share of a
// square's neighbours.
enum { MARK_STRIDE = 12, MARK_MARGIN = MARK_STRIDE + 2, MARK_WINDOW = 3 };

typedef struct {
    uint8_t marks[2 * MARK_MARGIN + FILE_COUNT * MARK_STRIDE];
    // Each square's Landing: by whether it is a drop, worth, word of the bitboard, and low or high
    // bit.
    uint64_t landings[2][WORTH_COUNT][2][2];
    // Our piece whose capture would cost most, or NO_SQUARE, and roughly what it would cost.
    Square hanging;
    int loss;
} Threats;

void threats_find(Threats *threats, const Position *position);

// For each piece, the marks that it touches in the window round its square.
typedef union {
    uint8_t squares[MARK_WINDOW][4];
    uint32_t files[MARK_WINDOW];
} ReachMask;

extern const ReachMask reach_masks[COLOR_COUNT][TYPE_COUNT];

static inline unsigned mark_index(Square square) {
    return (unsigned)(MARK_MARGIN + square + (MARK_STRIDE - RANK_COUNT) * square_file(square));
}

SPECIALISED unsigned marks_reached(const Threats *threats, Color color, PieceType type, Square to) {
    // The window has room for a knight's jump: upwards for Black, downwards for White.
    const uint8_t *corner = &threats->marks[mark_index(to) - MARK_MARGIN + color];
    uint32_t reached = 0;
    for (int file = 0; file < MARK_WINDOW; file++) {
        uint32_t marks;
        memcpy(&marks, corner + file * MARK_STRIDE, sizeof marks);
        reached |= marks & reach_masks[color][type].files[file];
    }
    reached |= reached >> 16;
    return (reached | reached >> 8) % MARK_ATTACKED;
}

static inline Worth worth_of(PieceType type) {
    static const uint8_t worths[TYPE_COUNT] = {0, 0, 1, 1, 1, 2, 2, 1, 2, 0, 1, 1, 1, 2, 2};
    return worths[type];
}

// `type` is as the piece arrives, and `from` is NO_SQUARE for a drop.
SPECIALISED Tactics tactics_of(const Threats *threats, Color color, PieceType type, Square from,
                               Square to) {
    // By the prey marks: 1 is a defended minor piece, 2 a loose one, and 4 and 8 the same for a
    // major.
    static const uint8_t aims[WORTH_COUNT][16] = {{0, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3},
                                                  {0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3},
                                                  {0, 1, 2, 2, 1, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3}};
    const Worth worth = worth_of(type);
    const bool drops = from == NO_SQUARE;
    const uint64_t *bits = threats->landings[drops][worth][to >> 6];
    const Landing landing = (bits[0] >> (to & 63) & 1) + 2 * (bits[1] >> (to & 63) & 1);
    const Flight flight = drops ? FLIGHT_NONE
                                : (Flight)(threats->marks[mark_index(from)] / MARK_ATTACKED +
                                           (from == threats->hanging));
    const unsigned marks = marks_reached(threats, color, type, to);
    return tactics_from(flight, landing, aims[worth][marks / MARK_PREY], marks % EFFECT_COUNT);
}
