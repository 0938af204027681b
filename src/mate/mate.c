#include "mate/mate.h"

#include "mate/line.h"
#include "os/clock.h"
#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

enum { REPORT_MILLISECONDS = 1000 };

struct MateSolver {
    Team team;
    MatingLine line;
    void *own_memory;
    size_t bytes;

    // The search in progress.
    const MateQuery *query;
    MateResult result;
    int64_t next_report;
    Move *moves; // the result's line
    size_t move_capacity;
};

MateSolver *mate_solver_create(void *memory, size_t bytes, int threads) {
    assert(bytes >= MATE_MIN_BYTES && threads >= 1);
    void *own_memory = memory ? NULL : pages_allocate(bytes);
    if (!memory && !own_memory)
        return NULL;
    MateSolver *solver = memory_zeroed(1, sizeof *solver);
    solver->own_memory = own_memory;
    solver->bytes = bytes;
    team_init(&solver->team, memory ? memory : own_memory, bytes, threads);
    return solver;
}

void mate_solver_destroy(MateSolver *solver) {
    if (!solver)
        return;
    team_destroy(&solver->team);
    mating_line_destroy(&solver->line);
    pages_free(solver->own_memory, solver->bytes);
    free(solver->moves);
    free(solver);
}

void mate_solver_clear(MateSolver *solver) {
    team_clear(&solver->team);
}

static void update_counts(MateSolver *solver) {
    solver->result.nodes = solver->team.nodes;
    solver->result.depth = solver->team.depth;
    solver->result.permille_full = proof_table_permille_full(&solver->team.table);
}

static void report(MateSolver *solver, bool new_line) {
    if (!solver->query->report)
        return;
    update_counts(solver);
    solver->query->report(solver->query->context, &solver->result, new_line);
    solver->next_report = clock_milliseconds() + REPORT_MILLISECONDS;
}

static void report_if_due(void *context) {
    MateSolver *solver = context;
    if (clock_milliseconds() >= solver->next_report)
        report(solver, false);
}

// The plies that the query's own first move adds to whatever is found after it.
static int given_plies(const MateQuery *query) {
    return query->first_move != NO_MOVE;
}

static void adopt_line(MateSolver *solver) {
    const MatingLine *line = &solver->line;
    const int given = given_plies(solver->query);
    solver->moves = memory_grow(solver->moves, &solver->move_capacity, (size_t)line->length + 1,
                                sizeof *solver->moves);
    solver->moves[0] = solver->query->first_move;
    if (line->length > 0)
        memcpy(solver->moves + given, line->moves, (size_t)line->length * sizeof *line->moves);
    solver->result.verdict = MATE_PROVEN;
    solver->result.plies = line->plies + given;
    solver->result.line = solver->moves;
    solver->result.length = line->length + given;
}

static void take_proof(MateSolver *solver, const Spot *spot, int plies) {
    if (!mating_line_read(&solver->line, &solver->team, spot, plies))
        mating_line_read_in_haste(&solver->line, &solver->team, spot, solver->line.plies);
    adopt_line(solver);
    report(solver, true);
}

// Asks again with two plies fewer, until the answer is no.
static void shorten(MateSolver *solver, const Spot *spot) {
    Team *team = &solver->team;
    MatingLine *line = &solver->line;
    const int least = problem_least_plies(&team->problem, spot->position.side, spot->interposed);
    while (line->plies > least) {
        const Value value = team_settle(team, spot, line->plies - 2);
        if (value_is_disproven(&value))
            break;
        if (value_is_open(&value) || !mating_line_read(line, team, spot, value.plies))
            return;
        adopt_line(solver);
        report(solver, true);
    }
    if (mating_line_read_exact(line, team, spot, line->plies)) {
        adopt_line(solver);
        solver->result.shortest = true;
    }
}

static void solve(MateSolver *solver, const Spot *spot) {
    const MateQuery *query = solver->query;
    const int limit = query->max_plies > 0
                          ? min_int(query->max_plies, MATE_MAX_PLIES) - given_plies(query)
                          : PLIES_ANY;
    const Value value = team_settle(&solver->team, spot, limit);
    if (value_is_disproven(&value)) {
        solver->result.verdict = MATE_DISPROVEN;
    } else if (value_is_proven(&value) && query->want == MATE_WANT_VERDICT) {
        solver->result.verdict = MATE_PROVEN;
        solver->result.plies = value.plies + given_plies(query);
    } else if (value_is_proven(&value)) {
        take_proof(solver, spot, value.plies);
        if (query->want == MATE_WANT_SHORTEST)
            shorten(solver, spot);
    }
}

MateResult mate_solve(MateSolver *solver, const MateQuery *query) {
    Team *team = &solver->team;
    solver->query = query;
    solver->result = (MateResult){.verdict = MATE_UNKNOWN};
    solver->next_report = query->report ? clock_milliseconds() + REPORT_MILLISECONDS : 0;
    team->limits = query->limits;
    team->nodes = 0;
    team->depth = 0;
    team->tick = query->report ? report_if_due : NULL;
    team->context = solver;
    problem_init(&team->problem, query);

    Spot spot = {query->game ? query->game->position : *query->position, NO_SQUARE};
    Undo unused;
    if (query->first_move != NO_MOVE)
        spot_play(&spot, &team->problem, query->first_move, &unused);
    solve(solver, &spot);

    problem_destroy(&team->problem);
    update_counts(solver);
    return solver->result;
}
