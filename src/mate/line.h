// Reads a mating line out of a proof. Whatever part of the proof the table has lost is found again.
#pragma once

#include "mate/team.h"

typedef struct {
    Undo undo;
    Square interposed; // before the move
    int plies;         // the bound before the move
} LineStep;

// Starts as {0}.
typedef struct {
    Move *moves;
    int length;
    int plies; // the bound proven for its first position
    LineStep *steps;
    size_t move_capacity, step_capacity;
} MatingLine;

void mating_line_destroy(MatingLine *line);

// Each takes a spot that is proven to be mate within `plies`. The first two fail if the team's
// limits are reached.

// A line as long as the proof's bound, which reading it may lower: no defence that it passes over
// is known to last longer.
bool mating_line_read(MatingLine *line, Team *team, const Spot *start, int plies);

// For a spot that has no shorter mate: a line in which every move is proven to be best.
bool mating_line_read_exact(MatingLine *line, Team *team, const Spot *start, int plies);

// Some line, with as little search as can be, and whatever the limits say.
void mating_line_read_in_haste(MatingLine *line, Team *team, const Spot *start, int plies);
