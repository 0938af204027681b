#include "mate/problem.h"

#include "os/memory.h"

#include <stdlib.h>

// A fourth occurrence ends the game.
enum { OCCURRENCES_ALLOWED = 3 };

// All pieces of both sides, counted as a hand. Keys take it for granted.
static Hand material(const Position *position) {
    Hand total = position->hands[BLACK] + position->hands[WHITE];
    FOR_EACH_SQUARE (square, position_occupied(position))
        total += hand_one(piece_type(position->board[square]) % PROMOTION);
    return total;
}

static int compare_keys(const void *left, const void *right) {
    const MateKey *a = left;
    const MateKey *b = right;
    if (a->board != b->board)
        return a->board < b->board ? -1 : 1;
    return (a->hand > b->hand) - (a->hand < b->hand);
}

// Fills `keys`, unsalted, with the game's positions that have stood so many times. Returns how
// many.
static size_t find_repeated(const Game *game, Color attacker, size_t times, MateKey *keys) {
    Position position = game->start;
    for (size_t i = 0; i <= game->length; i++) {
        keys[i] = (MateKey){position.derived.board_key, position.hands[attacker]};
        if (i < game->length)
            position_play(&position, game->moves[i]);
    }
    qsort(keys, game->length + 1, sizeof *keys, compare_keys);

    size_t count = 0;
    size_t run = 0;
    MateKey last = {0};
    for (size_t i = 0; i <= game->length; i++) {
        run = compare_keys(&keys[i], &last) == 0 ? run + 1 : 1;
        last = keys[i];
        if (run == times)
            keys[count++] = last;
    }
    return count;
}

static void bar_positions(MateProblem *problem, const Game *game, bool never_return) {
    MateKey *keys = memory_resize(NULL, game->length + 1, sizeof *keys);
    const size_t count =
        find_repeated(game, problem->attacker, never_return ? 1 : OCCURRENCES_ALLOWED, keys);
    // The rule of repetition is about one exact hand.
    problem->exact_hands = count > 0 && !never_return;
    for (size_t i = 0; i < count; i++)
        problem->salt = hand_hash(problem->salt + keys[i].board) + keys[i].hand + never_return;
    for (size_t i = 0; i < count; i++) {
        keys[i] = problem_key(problem, keys[i].board, keys[i].hand, NO_SQUARE);
        problem->barred_filter[keys[i].board >> 8 & (BARRED_FILTER_WORDS - 1)] |=
            UINT64_C(1) << (keys[i].board >> 58);
    }
    problem->barred = keys;
    problem->barred_count = count;
}

void problem_init(MateProblem *problem, const MateQuery *query) {
    const Position *position = query->game ? &query->game->position : query->position;
    const Color attacker = query->defender_to_move ? color_other(position->side) : position->side;
    const uint64_t terms = 2 * (uint64_t)attacker + query->composers_count;
    *problem = (MateProblem){.attacker = attacker,
                             .composers_count = query->composers_count,
                             .salt = hand_hash(hand_hash(material(position)) + terms)};
    if (query->game)
        bar_positions(problem, query->game, query->never_return);
}

void problem_destroy(MateProblem *problem) {
    memory_free(problem->barred);
}
