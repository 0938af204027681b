#include "tsume/solution.h"

#include "os/memory.h"
#include "shogi/checks.h"
#include "shogi/movegen.h"

#include <stdlib.h>
#include <string.h>

static void add_turn(Alternatives *list, int ply, Move played) {
    const Position *position = &list->positions[ply];
    const bool defending = ply % 2;
    Move moves[MAX_MOVES];
    const int count = defending ? movegen_legal(position, moves) : checks_generate(position, moves);
    list->queries = memory_resize(list->queries, list->count + (size_t)count, sizeof(MateQuery));
    list->plies = memory_resize(list->plies, list->count + (size_t)count, sizeof(int));
    for (int i = 0; i < count; i++) {
        if (moves[i] == played)
            continue;
        list->plies[list->count] = ply;
        list->queries[list->count++] = (MateQuery){.position = position,
                                                   .want = MATE_WANT_SHORTEST,
                                                   .defender_to_move = defending,
                                                   .first_move = moves[i],
                                                   .composers_count = true};
    }
}

Alternatives alternatives_list(const Position *start, const Finding *line, int first_ply) {
    Alternatives list = {.positions = memory_resize(NULL, (size_t)line->length, sizeof(Position))};
    Position position = *start;
    for (int ply = 0; ply < line->length; ply++) {
        list.positions[ply] = position;
        position_play(&position, line->line[ply]);
    }
    for (int ply = first_ply; ply < line->length; ply += 2)
        add_turn(&list, ply, line->line[ply]);
    list.findings = memory_zeroed(list.count, sizeof(Finding));
    return list;
}

void alternatives_destroy(Alternatives *alternatives) {
    for (size_t i = 0; i < alternatives->count; i++)
        finding_destroy(&alternatives->findings[i]);
    free(alternatives->queries);
    free(alternatives->findings);
    free(alternatives->plies);
    free(alternatives->positions);
}

void alternatives_hand_over(Alternatives *alternatives, size_t index, BranchKind kind,
                            TsumeAnswer *answer) {
    Finding *finding = &alternatives->findings[index];
    if (finding->verdict == MATE_UNKNOWN) {
        finding_take(finding,
                     &(MateResult){.line = &alternatives->queries[index].first_move, .length = 1});
        kind = BRANCH_UNSETTLED;
    }
    answer_add_branch(answer, kind, alternatives->plies[index], finding);
}

// Equally long defences can multiply without end, as where the king has a choice at every turn.
enum { MOST_LINES_COMPARED = 64 };

// The other defences from `first_ply` on, each with its mate.
static Alternatives settle_defences(MateSolver *solver, const Position *start, const Finding *main,
                                    int first_ply, MateLimits *limits) {
    Alternatives defences = alternatives_list(start, main, first_ply);
    for (size_t i = 0; i < defences.count && main->shortest; i++)
        defences.queries[i].max_plies = main->length - defences.plies[i];
    findings_settle(solver, defences.queries, defences.findings, defences.count, limits);
    return defences;
}

// Such a line plays two plies that it does not count.
static bool starts_with_futile_drop(const Finding *defence) {
    return defence->verdict == MATE_PROVEN && move_is_drop(defence->line[0]) &&
           defence->length > defence->plies;
}

static bool is_equally_long(const Finding *main, int ply, const Finding *defence) {
    return defence->shortest && defence->length == main->length - ply &&
           !starts_with_futile_drop(defence);
}

static Finding spliced(const Finding *main, int ply, const Finding *rest) {
    assert(main->line && rest->line);
    Finding line = *main;
    line.line = memory_resize(NULL, (size_t)main->length, sizeof(Move));
    memcpy(line.line, main->line, (size_t)ply * sizeof(Move));
    memcpy(line.line + ply, rest->line, (size_t)rest->length * sizeof(Move));
    return line;
}

static int pieces_left_over(const Position *start, const Finding *line) {
    return hand_size(hand_left_over(start, line));
}

// Compares the lines of best play, breadth first, for the one that leaves least in hand.
static void prefer_empty_hand(MateSolver *solver, const Position *start, Finding *main,
                              MateLimits *limits) {
    Finding lines[MOST_LINES_COMPARED] = {*main};
    int first_plies[MOST_LINES_COMPARED] = {1};
    int count = 1;
    int best = 0;
    for (int next = 0;
         next < count && count < MOST_LINES_COMPARED && pieces_left_over(start, &lines[best]) > 0;
         next++) {
        Alternatives others =
            settle_defences(solver, start, &lines[next], first_plies[next], limits);
        for (size_t i = 0; i < others.count && count < MOST_LINES_COMPARED; i++) {
            if (!is_equally_long(&lines[next], others.plies[i], &others.findings[i]))
                continue;
            lines[count] = spliced(&lines[next], others.plies[i], &others.findings[i]);
            first_plies[count] = others.plies[i] + 2;
            if (pieces_left_over(start, &lines[count]) < pieces_left_over(start, &lines[best]))
                best = count;
            count++;
        }
        alternatives_destroy(&others);
    }
    *main = lines[best];
    for (int i = 0; i < count; i++)
        if (i != best)
            finding_destroy(&lines[i]);
}

Finding solution_find(MateSolver *solver, const Position *start, int max_plies, MateLimits *limits,
                      bool leave_half) {
    MateQuery query = {.position = start,
                       .want = MATE_WANT_VERDICT,
                       .limits = *limits,
                       .max_plies = max_plies,
                       .composers_count = true};
    MateResult result = mate_solve(solver, &query);
    mate_limits_spend(limits, result.nodes);
    if (result.verdict == MATE_PROVEN) {
        query.want = MATE_WANT_SHORTEST;
        query.limits = leave_half ? mate_limits_part(*limits, 1, 2) : *limits;
        result = mate_solve(solver, &query);
        mate_limits_spend(limits, result.nodes);
    }
    Finding main = {0};
    finding_take(&main, &result);
    if (main.shortest)
        prefer_empty_hand(solver, start, &main, limits);
    return main;
}

void solution_add_defences(TsumeAnswer *answer, MateSolver *solver, const Position *start,
                           MateLimits *limits) {
    const Finding *main = &answer->main;
    Alternatives defences = settle_defences(solver, start, main, 1, limits);
    for (size_t i = 0; i < defences.count; i++) {
        const Finding *defence = &defences.findings[i];
        if (starts_with_futile_drop(defence))
            continue;
        const bool is_shorter = defence->length < main->length - defences.plies[i];
        alternatives_hand_over(&defences, i,
                               is_shorter          ? BRANCH_SHORTER_DEFENCE
                               : defence->shortest ? BRANCH_EQUAL_DEFENCE
                                                   : BRANCH_UNSETTLED,
                               answer);
    }
    alternatives_destroy(&defences);
}
