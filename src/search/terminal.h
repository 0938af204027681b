// Terminal nodes: the scores that a node gets from the rules alone, without trying its moves.
#pragma once

#include "shogi/game.h"

typedef struct SearchWorker SearchWorker;

// A position that has stood three times in the game, so that one more visit ends it (sennichite).
typedef struct {
    RepetitionKey key;
    ptrdiff_t plies_before_root; // to the earliest of its last three occurrences
} Threefold;

typedef struct {
    ImpasseRule impasse;
    int move_limit; // INT32_MAX for none
    int draw_scores[COLOR_COUNT];
    Threefold *threefolds; // sorted
    size_t threefold_count;
} TerminalRules;

// `draw_score` (contempt) is for the game's side to move.
TerminalRules terminal_rules_create(const Game *game, Rules rules, int draw_score);
void terminal_rules_destroy(TerminalRules *rules);

// Both return SCORE_NONE if the rules say nothing.

// From the way here: repetition, the move limit, a try, the end of the search's own stack.
int terminal_by_path(SearchWorker *worker, bool is_pv, int ply, int alpha, int beta);

// A win at once: a mate in one, a declaration or a try. Sets the line, and stores the win.
int terminal_by_win(SearchWorker *worker, int ply);
