// The search stack: what one thread knows of each ply of the line that it is searching.
#pragma once

#include "search/history.h"
#include "search/score.h"
#include "shogi/game.h"

#include <string.h>

enum {
    FRAMES_BEFORE_ROOT = 2,
    REPETITION_PLIES = 16, // how far back a node looks for its own board
};

typedef struct {
    int eval; // the corrected static evaluation; SCORE_NONE in check
    Move move, killer;
    Move excluded;       // left out by a singular search
    bool was_pv;         // as in a TTEntry
    int reduction;       // of `move`, in plies, while it is searched so
    int cutoffs;         // how many nodes at this ply failed high since their grandparent began
    int piece_to;        // of `move`; BOARD_PIECE_TO_COUNT for none
    int plies_from_null; // or from the earliest position on the stack
    int extensions;      // plies gained on the way here
    int pv_length;
    Move pv[MAX_PLY + 1];
} StackFrame;

// Both have room for the plies before the root: use stack_frame and stack_key.
typedef struct {
    StackFrame frames[FRAMES_BEFORE_ROOT + MAX_PLY + 2];
    RepetitionKey keys[REPETITION_PLIES + MAX_PLY + 2];
} SearchStack;

static inline StackFrame *stack_frame(SearchStack *stack, int ply) {
    return &stack->frames[FRAMES_BEFORE_ROOT + ply];
}

static inline RepetitionKey *stack_key(SearchStack *stack, int ply) {
    return &stack->keys[REPETITION_PLIES + ply];
}

// Makes the game's last position the root.
static inline void stack_start(SearchStack *stack, const Game *game) {
    const int known = game->length < REPETITION_PLIES ? (int)game->length : REPETITION_PLIES;
    *stack_key(stack, -1) = (RepetitionKey){0};
    memcpy(stack_key(stack, -known), &game->keys[game->length - (size_t)known],
           (size_t)(known + 1) * sizeof(RepetitionKey));
    for (int ply = -FRAMES_BEFORE_ROOT; ply <= 2; ply++) {
        StackFrame *frame = stack_frame(stack, ply);
        frame->eval = SCORE_NONE;
        frame->move = frame->killer = NO_MOVE;
        frame->piece_to = BOARD_PIECE_TO_COUNT;
        frame->was_pv = true;
        frame->extensions = frame->reduction = frame->cutoffs = 0;
        frame->plies_from_null = known;
    }
}

// Makes this ply's principal variation (PV) the move, followed by the next ply's.
static inline void frame_update_pv(StackFrame *frame, Move move) {
    frame->pv[0] = move;
    for (int i = 0; i < frame[1].pv_length; i++)
        frame->pv[i + 1] = frame[1].pv[i];
    frame->pv_length = frame[1].pv_length + 1;
}
