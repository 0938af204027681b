// A depth-first search over all moves of both sides. It leaves runs of checks to the df-pn solver.
#include "mate/quiet.h"

#include "os/memory.h"
#include "shogi/checks.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

#include <stdlib.h>
#include <string.h>

// What the attacker has left. An answer to a check is not counted among the quiet moves.
typedef struct {
    int plies, quiet_moves;
} QuietBudget;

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

enum { VISITS_BETWEEN_LOOKS = 256, MOST_SUCCESSES = 1 << 20 };

// Hands out the legal moves, the likeliest to win first. Most nodes need only the first of all.
typedef struct {
    Move first;
    int next, count; // the count is -1 until the moves are listed
    Move moves[MAX_MOVES];
    int scores[MAX_MOVES];
} QuietPicker;

static void quiet_picker_start(QuietPicker *picker, const Position *position, Move first) {
    picker->first = first != NO_MOVE && legality_allows(position, first) ? first : NO_MOVE;
    picker->next = picker->first == NO_MOVE ? 0 : -1;
    picker->count = -1;
}

static int promise(const QuietSearch *search, const Position *position, Move move, Square king) {
    const Square to = move_to(move);
    const int distance =
        max_int(abs(square_file(to) - square_file(king)), abs(square_rank(to) - square_rank(king)));
    return search->successes[position_moved_piece(position, move)][to] +
           8 * position_is_capture(position, move) + 4 * (move_from(move) == king) - 4 * distance;
}

// `king` is the defender's.
static Move quiet_picker_next(QuietPicker *picker, const QuietSearch *search,
                              const Position *position, Square king) {
    if (picker->next < 0) {
        picker->next = 0;
        return picker->first;
    }
    if (picker->count < 0) {
        picker->count = movegen_legal(position, picker->moves);
        for (int i = 0; i < picker->count; i++)
            picker->scores[i] = promise(search, position, picker->moves[i], king);
    }
    while (picker->next < picker->count) {
        const int next = picker->next++;
        int best = next;
        for (int i = next + 1; i < picker->count; i++)
            best = picker->scores[i] > picker->scores[best] ? i : best;
        const Move move = picker->moves[best];
        picker->moves[best] = picker->moves[next];
        picker->scores[best] = picker->scores[next];
        if (move != picker->first)
            return move;
    }
    return NO_MOVE;
}

static void note_success(QuietSearch *search, const Position *position, Move move, int plies) {
    int32_t *count = &search->successes[position_moved_piece(position, move)][move_to(move)];
    *count = min_int(*count + plies, MOST_SUCCESSES);
    search->killers[plies] = move;
}

static Position position_after(const Position *position, Move move) {
    Position after = *position;
    position_play(&after, move);
    return after;
}

static Move find_mate_in_one(const Position *position) {
    const Move plain = mate_in_one(position);
    if (plain != NO_MOVE)
        return plain;
    Move checks[MAX_MOVES];
    for (int i = checks_generate(position, checks) - 1; i >= 0; i--)
        if (checks_may_mate(position, checks[i])) {
            const Position after = position_after(position, checks[i]);
            if (!movegen_has_move(&after))
                return checks[i];
        }
    return NO_MOVE;
}

static MateResult solve_by_checks(QuietSearch *search, const Position *position, int plies,
                                  MateWant want) {
    const MateQuery query = {
        .position = position, .want = want, .limits = search->limits, .max_plies = plies};
    const MateResult result = mate_solve(search->solver, &query);
    mate_limits_spend(&search->limits, result.nodes);
    search->stopped |= result.verdict == MATE_UNKNOWN;
    return result;
}

static QuietBudget budget_after(const Position *position, Move move, QuietBudget before) {
    const bool is_quiet = !position_in_check(position) && !position_gives_check(position, move);
    return (QuietBudget){before.plies - 1, before.quiet_moves - is_quiet};
}

static bool needs_only_checks(const Position *position, QuietBudget budget) {
    return budget.plies == 1 || (budget.quiet_moves == 0 && !position_in_check(position));
}

static bool attacker_mates(QuietSearch *search, const Position *position, QuietBudget budget);

// A reply after which there is no mate within the budget, or NO_MOVE.
static Move find_escape(QuietSearch *search, const Position *position, QuietBudget budget) {
    const QuietBudget left = {budget.plies - 1, budget.quiet_moves};
    QuietPicker picker;
    quiet_picker_start(&picker, position, search->killers[budget.plies]);
    for (Move move;
         (move = quiet_picker_next(&picker, search, position, position->kings[position->side]));) {
        const Position after = position_after(position, move);
        if (!attacker_mates(search, &after, left)) {
            note_success(search, position, move, budget.plies);
            return move;
        }
    }
    return NO_MOVE;
}

static bool quiet_search_move_mates(QuietSearch *search, const Position *position, Move move,
                                    QuietBudget budget) {
    const QuietBudget left = budget_after(position, move, budget);
    if (left.plies < 0 || left.quiet_moves < 0 || search->stopped)
        return false;
    const Position after = position_after(position, move);
    return find_escape(search, &after, left) == NO_MOVE &&
           (position_in_check(&after) || movegen_has_move(&after));
}

static Move find_mating_move(QuietSearch *search, const Position *position, QuietBudget budget,
                             Move hint) {
    const Square king = position->kings[color_other(position->side)];
    QuietPicker picker;
    quiet_picker_start(&picker, position, hint != NO_MOVE ? hint : search->killers[budget.plies]);
    for (Move move; (move = quiet_picker_next(&picker, search, position, king));) {
        if (quiet_search_move_mates(search, position, move, budget)) {
            note_success(search, position, move, budget.plies);
            return move;
        }
    }
    return NO_MOVE;
}

static void count_visit(QuietSearch *search) {
    if (++search->visits % VISITS_BETWEEN_LOOKS == 0) {
        mate_limits_spend(&search->limits, VISITS_BETWEEN_LOOKS);
        search->stopped |= mate_limits_used_up(&search->limits);
    }
}

static bool attacker_mates(QuietSearch *search, const Position *position, QuietBudget budget) {
    count_visit(search);
    if (budget.plies < 1 || search->stopped)
        return false;
    if (budget.plies == 1)
        return find_mate_in_one(position) != NO_MOVE;
    budget.quiet_moves = min_int(budget.quiet_moves, budget.plies / 2);

    const uint64_t key = position_key(position);
    QuietEntry *slot = &search->entries[key >> 32 & (QUIET_ENTRIES - 1)];
    QuietEntry entry = slot->key == key ? *slot : (QuietEntry){.key = key};
    if (entry.mate_plies > 0 && entry.mate_plies <= budget.plies &&
        entry.mate_quiet_moves <= budget.quiet_moves)
        return true;
    if (entry.safe_plies >= budget.plies && entry.safe_quiet_moves >= budget.quiet_moves)
        return false;

    const MateResult by_checks = solve_by_checks(search, position, budget.plies, MATE_WANT_VERDICT);
    if (by_checks.verdict == MATE_PROVEN || needs_only_checks(position, budget))
        return by_checks.verdict == MATE_PROVEN;

    const Move move = find_mating_move(search, position, budget, entry.move);
    if (move != NO_MOVE) {
        entry.move = move;
        entry.mate_plies = (int8_t)budget.plies;
        entry.mate_quiet_moves = (int8_t)budget.quiet_moves;
    } else {
        entry.safe_plies = (int8_t)budget.plies;
        entry.safe_quiet_moves = (int8_t)budget.quiet_moves;
    }
    *slot = entry;
    return move != NO_MOVE;
}

// For a move that mates within the budget but no sooner: a line of best play that starts with
// it. Returns its length, which falls short if the search is stopped.
static int quiet_search_line(QuietSearch *search, const Position *position, Move move,
                             QuietBudget budget, Move *line) {
    Position at = *position;
    int length = 0;
    while (move != NO_MOVE) {
        budget = budget_after(&at, move, budget);
        position_play(&at, line[length++] = move);
        if (budget.plies == 0)
            break;
        // The longest defence is one that holds out when two plies are taken away.
        const Move reply =
            find_escape(search, &at, (QuietBudget){budget.plies - 2, budget.quiet_moves});
        if (reply == NO_MOVE || search->stopped)
            break;
        position_play(&at, line[length++] = reply);
        budget.plies--;

        if (needs_only_checks(&at, budget)) {
            const MateResult rest = solve_by_checks(search, &at, budget.plies, MATE_WANT_SHORTEST);
            if (rest.length > 0)
                memcpy(line + length, rest.line, (size_t)rest.length * sizeof *line);
            return length + rest.length;
        }
        move = find_mating_move(search, &at, budget, NO_MOVE);
    }
    return length;
}

// Looks for a mate with this first move, or for a shorter one than `key` holds.
static void improve_key(QuietSearch *search, const Position *position, Move move, QuietBudget most,
                        Finding *key) {
    if (key->verdict == MATE_PROVEN)
        most.plies = key->plies - 2;
    if (!quiet_search_move_mates(search, position, move, most))
        return;
    while (quiet_search_move_mates(search, position, move,
                                   (QuietBudget){most.plies - 2, most.quiet_moves}))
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
    QuietSearch *search = memory_zeroed(1, sizeof *search);
    search->solver = solver;
    search->limits = limits;
    search->stopped = mate_limits_used_up(&limits);
    for (int quiet_moves = 0; quiet_moves <= plies / 2 && !search->stopped; quiet_moves++) {
        for (int i = 0; i < count; i++)
            improve_key(search, position, moves[i], (QuietBudget){plies, quiet_moves},
                        &mates.keys[i]);
        mates.quiet_moves_covered += !search->stopped;
    }
    mates.complete = !search->stopped;
    memory_free(search);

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
    memory_free(mates->keys);
    *mates = (QuietMates){0};
}
