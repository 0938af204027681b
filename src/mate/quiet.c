#include "mate/quiet.h"

#include "mate/quiet_search.h"
#include "os/memory.h"
#include "shogi/movegen.h"

#include <stdlib.h>

// Looks for a mate with this first move, or for a shorter one than `key` holds.
static void improve_key(QuietSearch *search, const Position *position, Move move, Allowance most,
                        Finding *key) {
    if (key->verdict == MATE_PROVEN)
        most.plies = key->plies - 2;
    if (!quiet_search_move_mates(search, position, move, most))
        return;
    while (quiet_search_move_mates(search, position, move,
                                   (Allowance){most.plies - 2, most.quiet_moves}))
        most.plies -= 2;
    Move line[QUIET_MAX_PLIES];
    const int length = quiet_search_line(search, position, move, most, line);
    finding_take(
        key,
        &(MateResult){.verdict = MATE_PROVEN, .plies = most.plies, .line = line, .length = length});
}

static int compare_keys(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    return a->plies != b->plies ? a->plies - b->plies : a->line[0] - b->line[0];
}

QuietMates quiet_mates_find(MateSolver *solver, const Position *position, int plies,
                            MateLimits limits) {
    assert(plies >= 1 && plies <= QUIET_MAX_PLIES);
    plies -= plies % 2 == 0;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    QuietMates mates = {.keys = memory_zeroed((size_t)count, sizeof(Finding)),
                        .quiet_moves_covered = -1};
    QuietSearch *search = quiet_search_create(solver, limits);
    for (int quiet_moves = 0; quiet_moves <= plies / 2 && !search->stopped; quiet_moves++) {
        for (int i = 0; i < count; i++)
            improve_key(search, position, moves[i], (Allowance){plies, quiet_moves},
                        &mates.keys[i]);
        mates.quiet_moves_covered += !search->stopped;
    }
    mates.complete = !search->stopped;
    free(search);

    for (int i = 0; i < count; i++) {
        mates.keys[i].shortest = mates.keys[i].plies / 2 <= mates.quiet_moves_covered;
        if (mates.keys[i].verdict == MATE_PROVEN)
            mates.keys[mates.count++] = mates.keys[i];
    }
    qsort(mates.keys, (size_t)mates.count, sizeof *mates.keys, compare_keys);
    return mates;
}

void quiet_mates_destroy(QuietMates *mates) {
    for (int i = 0; i < mates->count; i++)
        finding_destroy(&mates->keys[i]);
    free(mates->keys);
    *mates = (QuietMates){0};
}
