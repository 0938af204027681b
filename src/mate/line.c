#include "mate/line.h"

#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

#include <stdlib.h>

// A walk along a line: where it stands, and the bound on the mate from there.
typedef struct {
    MatingLine *line;
    Team *team;
    Spot spot;
    int plies;
} Walk;

void mating_line_destroy(MatingLine *line) {
    free(line->moves);
    free(line->steps);
}

static Walk start_walk(MatingLine *line, Team *team, const Spot *start, int plies) {
    line->length = 0;
    line->plies = plies;
    return (Walk){line, team, *start, plies};
}

static bool is_attacking(const Walk *walk) {
    return walk->spot.position.side == walk->team->problem.attacker;
}

static bool is_at_mate(const Walk *walk) {
    return !is_attacking(walk) && walk->plies <= 0;
}

static void step_on(Walk *walk, Move move) {
    MatingLine *line = walk->line;
    const size_t needed = (size_t)line->length + 1;
    line->moves = memory_grow(line->moves, &line->move_capacity, needed, sizeof(Move));
    line->steps = memory_grow(line->steps, &line->step_capacity, needed, sizeof(LineStep));
    LineStep *step = &line->steps[line->length];
    step->interposed = walk->spot.interposed;
    step->plies = walk->plies;
    line->moves[line->length++] = move & ~MOVE_FREE;
    spot_play(&walk->spot, &walk->team->problem, move, &step->undo);
    walk->plies += move & MOVE_FREE ? 1 : -1;
}

static void step_back(Walk *walk) {
    MatingLine *line = walk->line;
    const LineStep *step = &line->steps[--line->length];
    position_unmake(&walk->spot.position, line->moves[line->length], &step->undo);
    walk->spot.interposed = step->interposed;
    walk->plies = step->plies;
}

bool mating_line_read(MatingLine *line, Team *team, const Spot *start, int plies) {
    Walk walk = start_walk(line, team, start, plies);
    while (!is_at_mate(&walk)) {
        const Value value = team_settle(team, &walk.spot, walk.plies);
        if (!value_is_proven(&value) || team_limit_reached(team))
            return false;
        if (value.plies == walk.plies) {
            step_on(&walk, value.move);
        } else if (line->length > 0) {
            // The bound was loose, so the move that led here may not be the best after all.
            step_back(&walk);
        } else {
            line->plies = walk.plies = value.plies;
        }
    }
    return true;
}

static Spot spot_after(const Walk *walk, Move move) {
    Spot after = walk->spot;
    Undo unused;
    spot_play(&after, &walk->team->problem, move, &unused);
    return after;
}

// Settles the spot as if the move that led to it could not be futile.
static Value settle_counting_all(const Walk *walk, Spot spot, int plies) {
    spot.interposed = NO_SQUARE;
    return team_settle(walk->team, &spot, plies);
}

// A futile interposition lasts as long as the best real defence, and must not take its place.
static Move real_defence(const Walk *walk, Move interposition) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&walk->spot.position, moves);
    for (int drops = 0; drops <= 1; drops++) {
        for (int i = 0; i < count; i++) {
            if (move_is_drop(moves[i]) != drops)
                continue;
            const Spot after = spot_after(walk, moves[i]);
            const Value sooner = team_settle(walk->team, &after, walk->plies - 3);
            if (!value_is_disproven(&sooner))
                continue;
            const Value in_time = settle_counting_all(walk, after, walk->plies - 1);
            if (value_is_proven(&in_time))
                return moves[i];
        }
    }
    return interposition;
}

// The longest defence is one that holds out when two plies are taken away.
static Move best_defence(const Walk *walk) {
    const Value value = team_settle(walk->team, &walk->spot, walk->plies - 2);
    if (!value_is_disproven(&value))
        return NO_MOVE;
    const bool may_be_futile = walk->team->problem.composers_count && move_is_drop(value.move);
    return may_be_futile ? real_defence(walk, value.move) : value.move;
}

static Move best_check(const Walk *walk) {
    Value value = settle_counting_all(walk, walk->spot, walk->plies);
    if (value_is_disproven(&value) && walk->spot.interposed != NO_SQUARE)
        value = team_settle(walk->team, &walk->spot, walk->plies);
    return value_is_proven(&value) ? value.move : NO_MOVE;
}

bool mating_line_read_exact(MatingLine *line, Team *team, const Spot *start, int plies) {
    Walk walk = start_walk(line, team, start, plies);
    while (!is_at_mate(&walk)) {
        const Move move = is_attacking(&walk) ? best_check(&walk) : best_defence(&walk);
        if (move == NO_MOVE)
            return false;
        step_on(&walk, move);
    }
    return true;
}

// The defence with the longest proof that the table still holds, else any. NO_MOVE if mated.
static Move longest_recalled_defence(const Walk *walk) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&walk->spot.position, moves);
    Move best = count > 0 ? moves[0] : NO_MOVE;
    int longest = -1;
    for (int i = 0; i < count; i++) {
        const Spot after = spot_after(walk, moves[i]);
        const Value value = team_recall(walk->team, &after, walk->plies - 1);
        if (value_is_proven(&value) && value.plies > longest) {
            longest = value.plies;
            best = moves[i];
        }
    }
    return best;
}

static Move recalled_check(Walk *walk) {
    Value value = team_recall(walk->team, &walk->spot, walk->plies);
    if (!value_is_proven(&value) || !legality_allows(&walk->spot.position, value.move & ~MOVE_FREE))
        value = team_settle(walk->team, &walk->spot, walk->plies);
    walk->plies = value.plies;
    return value_is_proven(&value) ? value.move : NO_MOVE;
}

void mating_line_read_in_haste(MatingLine *line, Team *team, const Spot *start, int plies) {
    const MateLimits limits = team->limits;
    team->limits = (MateLimits){0};
    Walk walk = start_walk(line, team, start, plies);
    while (!is_at_mate(&walk)) {
        const Move move =
            is_attacking(&walk) ? recalled_check(&walk) : longest_recalled_defence(&walk);
        if (move == NO_MOVE)
            break;
        step_on(&walk, move);
    }
    team->limits = limits;
}
