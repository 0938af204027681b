// What a check or an evasion leaves on the board, in a few counts that are cheap to take and that
// tell something of whether mate will follow.
#pragma once

#include "shogi/position.h"

// Each trait has a small whole number for its value. All describe the position after the move, and
// "free" squares are those which the king could enter.
typedef enum {
    TRAIT_KING_RANK,      // from the defender's back rank
    TRAIT_KING_FILE,      // from the nearer edge
    TRAIT_FREE_STEPS,     // free squares next to the king
    TRAIT_FREE_RUN,       // free squares that he could reach in two steps
    TRAIT_FREE_FLIGHT,    // and in three
    TRAIT_ATTACKED_RING,  // attacked squares next to him
    TRAIT_WEAK_RING,      // those of them that only he guards
    TRAIT_ATTACKED_AREA,  // attacked squares within two steps, halved
    TRAIT_BESIEGERS,      // attacking pieces within two steps
    TRAIT_LOOT,           // defending pieces within two steps that are attacked
    TRAIT_GUARDED_RING,   // squares next to the king that other defenders guard
    TRAIT_MAJOR_PIECES,   // the attacker's on the board: 3 * rooks + bishops
    TRAIT_LIGHT_HAND,     // in his hand: 4 * pawns + 2 * any lance + any knight
    TRAIT_HEAVY_HAND,     // 3 * golds + silvers
    TRAIT_MAJOR_HAND,     // 3 * rooks + bishops
    TRAIT_HAND_AND_STEPS, // 4 * pieces in hand other than pawns + free steps
    TRAIT_MOVER,          // the type that arrives
    TRAIT_DROPPED,        // the type, if it came from the hand
    TRAIT_CAPTURED,       // the type taken
    TRAIT_CONTACT,        // 4 * kind of move + 2 * attacked there + guarded there
    TRAIT_AT_RISK,        // the type that arrives, if it can be taken
    TRAIT_PLACE,          // where it arrives: 7 * files from the king + ranks from three above him
    TRAIT_WAYS_OUT,       // free steps: 4 * those forward + those back
    TRAIT_COUNT
} Trait;

enum { TRAIT_VALUES = 32 };

typedef struct {
    uint8_t of[TRAIT_COUNT];
} Traits;

// The seven files centred on the king's, as one word.
typedef uint64_t Window;

// What all moves from one position have in common.
typedef struct {
    const Position *position;
    Color attacker;
    Square king;
    Bitboard occupied; // without the king, who cannot hide behind himself
    Bitboard attacked, attacked_twice, guarded, guarded_twice;
    Window board, attackers, defenders;
    int rooks, bishops;
} Survey;

void survey_take(Survey *survey, const Position *position, Color attacker);

Traits traits_of_check(const Survey *survey, Move move);
Traits traits_of_evasion(const Survey *survey, Move move);
