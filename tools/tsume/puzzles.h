// The positions to work on, from the command line or from files.
#pragma once

#include "tsume/settings.h"

#include "shogi/game.h"

enum { MAX_PUZZLES = 1000000 };

typedef struct {
    char *name;  // the file and line, or "position"
    char *title; // NULL if the record has none
    Game game;   // its last position is the one in question
} Puzzle;

typedef struct {
    Puzzle *items;
    size_t count, capacity;
    size_t refused; // each was reported on standard error
} Puzzles;

// The arguments are files and folders, or the words of one position.
Puzzles puzzles_read(const Settings *settings, char *const *arguments, int count);
void puzzles_destroy(Puzzles *puzzles);
