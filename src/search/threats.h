// Threats: the squares that each side attacks. They say much about a move: whether it saves a
// piece, whether it lands in safety, and what it attacks or guards from there. Together these are
// the move's tactics.
#pragma once

#include "shogi/position.h"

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

// What a piece touches from a square, as bits. The low ones are its effects, and above them come
// a defended minor piece, a loose one, and the same two for a major piece.
enum { MARK_PREY = EFFECT_COUNT };

// A byte for each square, worked out a slice at a time.
enum { SLICE = 16 };
typedef uint8_t Plane[PADDED_SQUARES];

typedef struct {
    _Alignas(SLICE) Plane marks[KING]; // for each way of moving, from PAWN
    Plane landings[2][WORTH_COUNT];    // as Tactics, by whether it is a drop and by worth
    Plane attacked;                    // FLIGHT_FROM_ATTACK or FLIGHT_NONE
    // Our piece whose capture would cost most, or NO_SQUARE, and roughly what it would cost.
    Square hanging;
    int loss;
} Threats;

void threats_find(Threats *threats, const Position *position);

static inline Worth worth_of(PieceType type) {
    static const uint8_t worths[TYPE_COUNT] = {0, 0, 1, 1, 1, 2, 2, 1, 2, 0, 1, 1, 1, 2, 2};
    return worths[type];
}

// `type` is as the piece arrives, and `from` is NO_SQUARE for a drop.
SPECIALISED Tactics tactics_of(const Threats *threats, PieceType type, Square from, Square to) {
    // Among their neighbours, horses and dragons move like kings.
    static const uint8_t reaches[TYPE_COUNT] = {0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 7, 7};
    static const uint8_t aims[WORTH_COUNT][16] = {{0, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3},
                                                  {0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3},
                                                  {0, 1, 2, 2, 1, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3}};
    const Worth worth = worth_of(type);
    const bool drops = from == NO_SQUARE;
    const Flight flight =
        drops ? FLIGHT_NONE : (Flight)(threats->attacked[from] + (from == threats->hanging));
    const unsigned marks = threats->marks[reaches[type]][to];
    return threats->landings[drops][worth][to] +
           tactics_from(flight, LANDING_SAFE, aims[worth][marks / MARK_PREY], marks % EFFECT_COUNT);
}
