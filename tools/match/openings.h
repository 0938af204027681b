// The positions that rounds start from.
#pragma once

#include "shogi/game.h"
#include "shogi/handicap.h"

enum { MAX_OPENINGS = 10000000 };

enum { NO_SEED = -1 };

typedef struct {
    const char *path; // NULL for lines of our book, from the start that `handicap` names
    Handicap handicap;
    int64_t plies;                                              // longer lines are cut to this
    enum { ORDER_USUAL, ORDER_SEQUENTIAL, ORDER_RANDOM } order; // usual: random for the book alone
    int64_t seed;                                               // or NO_SEED
    int64_t start; // the first round's place in the order, from 1
} OpeningChoice;

typedef struct {
    Text lines;     // each as game_format writes it, with a NUL
    size_t *starts; // within `lines`, in the order of play
    size_t count, capacity, first;
    int64_t seed; // NO_SEED unless they are shuffled
} OpeningList;

// An opening in which the game is already over by these rules is an error. Destroy it either way.
bool opening_list_load(OpeningList *openings, const OpeningChoice *choice, Rules rules,
                       Error *error);
void opening_list_destroy(OpeningList *openings);

void opening_list_shuffle(OpeningList *openings, int64_t seed);

// Writes them unshuffled, as a file that loads the same.
bool opening_list_save(const OpeningList *openings, const char *path, Error *error);

// When all are used they come round again.
void opening_list_get(const OpeningList *openings, int64_t round, Game *game);

// Of the games, however their file spells them.
uint32_t opening_list_checksum(const OpeningList *openings);
