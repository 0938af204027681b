#include "mate/quiet_search.h"

#include "os/memory.h"
#include "shogi/checks.h"
#include "shogi/legality.h"
#include "shogi/mate_in_one.h"
#include "shogi/movegen.h"

#include <stdlib.h>
#include <string.h>

enum { VISITS_BETWEEN_LOOKS = 256, MOST_SUCCESSES = 1 << 20 };

QuietSearch *quiet_search_create(MateSolver *solver, MateLimits limits) {
    QuietSearch *search = memory_zeroed(1, sizeof *search);
    search->solver = solver;
    search->limits = limits;
    search->stopped = mate_limits_used_up(&limits);
    return search;
}

// Hands out the legal moves, the likeliest to win first. Most nodes need only the first of all.
typedef struct {
    Move first;
    int next, count; // the count is -1 until the moves are listed
    Move moves[MAX_MOVES];
    int scores[MAX_MOVES];
} Picker;

static void picker_start(Picker *picker, const Position *position, Move first) {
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
static Move picker_next(Picker *picker, const QuietSearch *search, const Position *position,
                        Square king) {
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

static Allowance allowance_after(const Position *position, Move move, Allowance before) {
    const bool is_quiet = !position_in_check(position) && !position_gives_check(position, move);
    return (Allowance){before.plies - 1, before.quiet_moves - is_quiet};
}

static bool needs_only_checks(const Position *position, Allowance allowance) {
    return allowance.plies == 1 || (allowance.quiet_moves == 0 && !position_in_check(position));
}

static bool attacker_mates(QuietSearch *search, const Position *position, Allowance allowance);

// A reply after which there is no mate within the allowance, or NO_MOVE.
static Move find_escape(QuietSearch *search, const Position *position, Allowance allowance) {
    const Allowance left = {allowance.plies - 1, allowance.quiet_moves};
    Picker picker;
    picker_start(&picker, position, search->killers[allowance.plies]);
    for (Move move;
         (move = picker_next(&picker, search, position, position->kings[position->side]));) {
        const Position after = position_after(position, move);
        if (!attacker_mates(search, &after, left)) {
            note_success(search, position, move, allowance.plies);
            return move;
        }
    }
    return NO_MOVE;
}

bool quiet_search_move_mates(QuietSearch *search, const Position *position, Move move,
                             Allowance allowance) {
    const Allowance left = allowance_after(position, move, allowance);
    if (left.plies < 0 || left.quiet_moves < 0 || search->stopped)
        return false;
    const Position after = position_after(position, move);
    return find_escape(search, &after, left) == NO_MOVE &&
           (position_in_check(&after) || movegen_has_move(&after));
}

static Move find_mating_move(QuietSearch *search, const Position *position, Allowance allowance,
                             Move hint) {
    const Square king = position->kings[color_other(position->side)];
    Picker picker;
    picker_start(&picker, position, hint != NO_MOVE ? hint : search->killers[allowance.plies]);
    for (Move move; (move = picker_next(&picker, search, position, king));) {
        if (quiet_search_move_mates(search, position, move, allowance)) {
            note_success(search, position, move, allowance.plies);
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

static bool attacker_mates(QuietSearch *search, const Position *position, Allowance allowance) {
    count_visit(search);
    if (allowance.plies < 1 || search->stopped)
        return false;
    if (allowance.plies == 1)
        return find_mate_in_one(position) != NO_MOVE;
    allowance.quiet_moves = min_int(allowance.quiet_moves, allowance.plies / 2);

    const uint64_t key = position_key(position);
    QuietEntry *slot = &search->entries[key >> 32 & (QUIET_ENTRIES - 1)];
    QuietEntry entry = slot->key == key ? *slot : (QuietEntry){.key = key};
    if (entry.mate_plies > 0 && entry.mate_plies <= allowance.plies &&
        entry.mate_quiet_moves <= allowance.quiet_moves)
        return true;
    if (entry.safe_plies >= allowance.plies && entry.safe_quiet_moves >= allowance.quiet_moves)
        return false;

    const MateResult by_checks =
        solve_by_checks(search, position, allowance.plies, MATE_WANT_VERDICT);
    if (by_checks.verdict == MATE_PROVEN || needs_only_checks(position, allowance))
        return by_checks.verdict == MATE_PROVEN;

    const Move move = find_mating_move(search, position, allowance, entry.move);
    if (move != NO_MOVE) {
        entry.move = move;
        entry.mate_plies = (int8_t)allowance.plies;
        entry.mate_quiet_moves = (int8_t)allowance.quiet_moves;
    } else {
        entry.safe_plies = (int8_t)allowance.plies;
        entry.safe_quiet_moves = (int8_t)allowance.quiet_moves;
    }
    *slot = entry;
    return move != NO_MOVE;
}

int quiet_search_line(QuietSearch *search, const Position *position, Move move, Allowance allowance,
                      Move *line) {
    Position at = *position;
    int length = 0;
    while (move != NO_MOVE) {
        allowance = allowance_after(&at, move, allowance);
        position_play(&at, line[length++] = move);
        if (allowance.plies == 0)
            break;
        // The longest defence is one that holds out when two plies are taken away.
        const Move reply =
            find_escape(search, &at, (Allowance){allowance.plies - 2, allowance.quiet_moves});
        if (reply == NO_MOVE || search->stopped)
            break;
        position_play(&at, line[length++] = reply);
        allowance.plies--;

        if (needs_only_checks(&at, allowance)) {
            const MateResult rest =
                solve_by_checks(search, &at, allowance.plies, MATE_WANT_SHORTEST);
            if (rest.length > 0)
                memcpy(line + length, rest.line, (size_t)rest.length * sizeof *line);
            return length + rest.length;
        }
        move = find_mating_move(search, &at, allowance, NO_MOVE);
    }
    return length;
}
