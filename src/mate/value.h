// What is known of one position.
#pragma once

#include "shogi/types.h"

// A proof or disproof number: the work thought to be left, some 16 for a position. Zero means done.
typedef uint32_t ProofNumber;

enum { PROOF_NUMBER_MAX = 1 << 29, PROOF_NUMBER_INFINITE = 1 << 30 };

// The length in a disproof that holds however many plies are allowed.
enum { PLIES_ANY = INT16_MAX };

// A position as the table tells it from others. Only the attacker's hand is kept: the defender
// holds whatever is neither there nor on the board.
typedef struct {
    uint64_t board;
    Hand hand;
} MateKey;

// The earlier positions of the line that a disproof leans on, because it ends in repeating them.
// It is worth nothing on a line without them.
typedef struct {
    uint32_t recent; // bit N: the position N + 1 plies back
    int32_t reach;   // how many plies back the earliest is; beyond the bits, any may be meant
} LoopDependency;

typedef struct {
    // The proof pieces, the least that the attacker needs, or the disproof pieces, the most with
    // which he still fails.
    Hand hand;
    ProofNumber proof, disproof;
    LoopDependency loop;
    uint32_t work; // nodes spent on it so far; 0 for a position never searched
    // Proven: mate comes within so many plies. Disproven: it does not come within so many.
    // Open: the least depth at which the position has been searched.
    int16_t plies;
    Move move;         // the best one of a proof, or the defence that disproves
    bool looped;       // a disproof by repetition was found on some line
    bool met_pawn_ban; // somewhere below, a pawn could not be dropped because it would mate
} ProofValue;

static inline bool value_is_proven(const ProofValue *value) {
    return value->proof == 0;
}

static inline bool value_is_disproven(const ProofValue *value) {
    return value->disproof == 0;
}

static inline bool value_is_open(const ProofValue *value) {
    return value->proof != 0 && value->disproof != 0;
}

static inline ProofValue value_proven(Hand hand, int plies, Move move) {
    return (ProofValue){
        .hand = hand, .disproof = PROOF_NUMBER_INFINITE, .plies = (int16_t)plies, .move = move};
}

static inline ProofValue value_disproven(Hand hand, int plies) {
    return (ProofValue){.hand = hand, .proof = PROOF_NUMBER_INFINITE, .plies = (int16_t)plies};
}
