// A game whose positions carry training labels.
#pragma once

#include "search/score.h"
#include "shogi/game_list.h"

// The position before `move`, and what a search made of it.
typedef struct {
    Move move;
    int16_t score;    // for the mover; SCORE_NONE if there was no search
    bool is_tactical; // the best move captures or promotes a pawn
} Label;

// Starts as {0}.
typedef struct {
    uint64_t number; // tells games apart, to resume a run and to hold games out for validation
    Position start;
    GameResult result;
    Label *labels;
    size_t length, capacity;
} LabelledGame;

void labelled_game_destroy(LabelledGame *game);
void labelled_game_add(LabelledGame *game, Label label);

// Replaces the start and the moves with those of a plain game, without scores.
void labelled_game_set(LabelledGame *game, const Game *plain);
