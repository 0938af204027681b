// First proof and disproof numbers for moves that have not been searched (df-pn+), from a few
// counts that are cheap to take and that tell something of whether mate will follow.
#pragma once

#include "mate/node.h"

// Raises the numbers of each child whose `work` is 0 to the estimate.
void estimate_children(const Position *position, bool attacking, MateChild *children, int count);

// Each feature has a small whole number for its value. All describe the position after the move,
// and "free" squares are those which the king could enter.
typedef enum {
    FEATURE_KING_RANK,      // from the defender's back rank
    FEATURE_KING_FILE,      // from the nearer edge
    FEATURE_FREE_STEPS,     // free squares next to the king
    FEATURE_FREE_RUN,       // free squares that he could reach in two steps
    FEATURE_FREE_FLIGHT,    // and in three
    FEATURE_ATTACKED_RING,  // attacked squares next to him
    FEATURE_WEAK_RING,      // those of them that only he guards
    FEATURE_ATTACKED_AREA,  // attacked squares within two steps, halved
    FEATURE_BESIEGERS,      // attacking pieces within two steps
    FEATURE_LOOT,           // defending pieces within two steps that are attacked
    FEATURE_GUARDED_RING,   // squares next to the king that other defenders guard
    FEATURE_MAJOR_PIECES,   // the attacker's on the board: 3 * rooks + bishops
    FEATURE_LIGHT_HAND,     // in his hand: 4 * pawns + 2 * any lance + any knight
    FEATURE_HEAVY_HAND,     // 3 * golds + silvers
    FEATURE_MAJOR_HAND,     // 3 * rooks + bishops
    FEATURE_HAND_AND_STEPS, // 4 * pieces in hand other than pawns + free steps
    FEATURE_MOVER,          // the type that arrives
    FEATURE_DROPPED,        // the type, if it came from the hand
    FEATURE_CAPTURED,       // the type taken
    FEATURE_CONTACT,        // 4 * kind of move + 2 * attacked there + guarded there
    FEATURE_AT_RISK,        // the type that arrives, if it can be taken
    FEATURE_PLACE,    // where it arrives: 7 * files from the king + ranks from three above him
    FEATURE_WAYS_OUT, // free steps: 4 * those forward + those back
    MATE_FEATURE_COUNT
} MateFeature;

enum { MATE_FEATURE_VALUES = 32 };

typedef struct {
    uint8_t of[MATE_FEATURE_COUNT];
} MateFeatures;

// The seven files centred on the king's, as one word.
typedef uint64_t KingWindow;

// What all moves from one position have in common.
typedef struct {
    const Position *position;
    Color attacker;
    Square king;
    Bitboard occupied; // without the king, who cannot hide behind himself
    Bitboard attacked, attacked_twice, guarded, guarded_twice;
    KingWindow board, attackers, defenders;
    int rooks, bishops;
} KingArea;

void king_area_init(KingArea *around, const Position *position, Color attacker);

MateFeatures mate_features_of_check(const KingArea *around, Move move);
MateFeatures mate_features_of_evasion(const KingArea *around, Move move);

// Two small networks, one for checks and one for evasions, turn a move's features into the log-odds
// of a quick mate. tools/train/mate writes them, as weights.c.
enum { MATE_NETWORK_WIDTH = 16, MATE_NETWORK_ONE = 32 };

// Each value of each feature adds one row to the accumulator. A ReLU and one output neuron follow.
typedef struct {
    int16_t rows[MATE_FEATURE_COUNT][MATE_FEATURE_VALUES][MATE_NETWORK_WIDTH];
    int16_t output[MATE_NETWORK_WIDTH];
    int bias;
} MateNetwork;

extern const MateNetwork check_network, evasion_network;
