// The terms under which positions are judged. They stay fixed during a search, and all its threads
// share them.
#pragma once

#include "mate/mate.h"
#include "mate/value.h"

// Marks the capture of a futile interposition: see node.h.
enum { MOVE_FREE = 2 * MOVE_PROMOTES };

enum { BARRED_FILTER_WORDS = 64 };

typedef struct {
    Color attacker;
    bool composers_count; // futile interpositions add nothing to a length
    bool exact_hands;     // nothing carries over from one hand to another
    // Added to each key, so that a table can hold results found under different terms.
    uint64_t salt;
    // The attacker fails on reaching one of these, or its board with less in hand.
    MateKey *barred;
    size_t barred_count;
    uint64_t barred_filter[BARRED_FILTER_WORDS]; // a bit for each of their boards
} MateProblem;

void problem_init(MateProblem *problem, const MateQuery *query);
void problem_destroy(MateProblem *problem);

// Where the move interposes a piece from the hand, if that matters to the count; else NO_SQUARE.
static inline Square problem_interposition(const MateProblem *problem, Color mover, Move move) {
    const bool matters = problem->composers_count && mover != problem->attacker;
    return matters && move_is_drop(move) ? move_to(move) : NO_SQUARE;
}

// The fewest plies in which a position could end in mate.
static inline int problem_least_plies(const MateProblem *problem, Color mover, Square interposed) {
    if (mover != problem->attacker)
        return 0;
    return interposed == NO_SQUARE ? 1 : -1;
}

static inline MateKey problem_key(const MateProblem *problem, uint64_t board_key, Hand hand,
                                  Square interposed) {
    uint64_t board = board_key + problem->salt;
    if (UNLIKELY(problem->exact_hands))
        board += hand_hash(hand);
    if (UNLIKELY(interposed != NO_SQUARE))
        board += hand_hash((Hand)interposed + 1);
    return (MateKey){board, hand};
}

static inline bool problem_bars(const MateProblem *problem, MateKey key) {
    if (!(problem->barred_filter[key.board >> 8 & (BARRED_FILTER_WORDS - 1)] >> (key.board >> 58) &
          1))
        return false;
    for (size_t i = 0; i < problem->barred_count; i++)
        if (problem->barred[i].board == key.board && hand_covers(problem->barred[i].hand, key.hand))
            return true;
    return false;
}
