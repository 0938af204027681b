// A depth-first search over all moves of both sides. It leaves runs of checks to the df-pn solver.
#pragma once

#include "mate/quiet.h"

// What the attacker has left. An answer to a check is not counted among the quiet moves.
typedef struct {
    int plies, quiet_moves;
} Allowance;

// What is known of a position with the attacker to move. Plies of 0 say nothing.
typedef struct {
    uint64_t key;
    Move move; // the one that mated
    int8_t mate_plies, mate_quiet_moves;
    int8_t safe_plies, safe_quiet_moves;
} QuietEntry;

enum { QUIET_ENTRIES = 1 << 20 };

typedef struct {
    MateSolver *solver;
    MateLimits limits;
    bool stopped; // from then on, nothing mates
    uint32_t visits;
    Move killers[QUIET_MAX_PLIES + 1]; // by the plies left: the last move that won there
    int32_t successes[PIECE_COUNT][SQUARE_COUNT];
    QuietEntry entries[QUIET_ENTRIES];
} QuietSearch;

// Release it with free().
QuietSearch *quiet_search_create(MateSolver *solver, MateLimits limits);

bool quiet_search_move_mates(QuietSearch *search, const Position *position, Move move,
                             Allowance allowance);

// For a move that mates within the allowance but no sooner: a line of best play that starts with
// it. Returns its length, which falls short if the search is stopped.
int quiet_search_line(QuietSearch *search, const Position *position, Move move, Allowance allowance,
                      Move *line);
