// Proves a mate, reads its line (the principal variation) out of the proof, and shortens it.
#include "mate/mate.h"

#include "mate/dfpn.h"
#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

#include <string.h>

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

// A walk along a line: where it stands, and the bound on the mate from there.
typedef struct {
    MatingLine *line;
    ProverPool *pool;
    MatePosition at;
    int plies;
} LineWalk;

static void mating_line_destroy(MatingLine *line) {
    memory_free(line->moves);
    memory_free(line->steps);
}

static LineWalk start_walk(MatingLine *line, ProverPool *pool, const MatePosition *start,
                           int plies) {
    line->length = 0;
    line->plies = plies;
    return (LineWalk){line, pool, *start, plies};
}

static bool is_attacking(const LineWalk *walk) {
    return walk->at.position.side == walk->pool->problem.attacker;
}

static bool is_at_mate(const LineWalk *walk) {
    return !is_attacking(walk) && walk->plies <= 0;
}

static void step_on(LineWalk *walk, Move move) {
    MatingLine *line = walk->line;
    const size_t needed = (size_t)line->length + 1;
    line->moves = memory_grow(line->moves, &line->move_capacity, needed, sizeof(Move));
    line->steps = memory_grow(line->steps, &line->step_capacity, needed, sizeof(LineStep));
    LineStep *step = &line->steps[line->length];
    step->interposed = walk->at.interposed;
    step->plies = walk->plies;
    line->moves[line->length++] = move & ~MOVE_FREE;
    mate_position_play(&walk->at, &walk->pool->problem, move, &step->undo);
    walk->plies += move & MOVE_FREE ? 1 : -1;
}

static void step_back(LineWalk *walk) {
    MatingLine *line = walk->line;
    const LineStep *step = &line->steps[--line->length];
    position_unmake(&walk->at.position, line->moves[line->length], &step->undo);
    walk->at.interposed = step->interposed;
    walk->plies = step->plies;
}

// The three readers take a position that is proven to be mate within `plies`. Whatever part of the
// proof the table has lost is found again.
//
// A line as long as the proof's bound, which reading it may lower: no defence that it passes over
// is known to last longer. Fails if the limits are reached.
static bool mating_line_read(MatingLine *line, ProverPool *pool, const MatePosition *start,
                             int plies) {
    LineWalk walk = start_walk(line, pool, start, plies);
    while (!is_at_mate(&walk)) {
        const ProofValue value = prover_pool_settle(pool, &walk.at, walk.plies);
        if (!value_is_proven(&value) || prover_pool_limit_reached(pool))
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

static MatePosition position_after_move(const LineWalk *walk, Move move) {
    MatePosition after = walk->at;
    Undo unused;
    mate_position_play(&after, &walk->pool->problem, move, &unused);
    return after;
}

// Settles the position as if the move that led to it could not be futile.
static ProofValue settle_counting_all(const LineWalk *walk, MatePosition at, int plies) {
    at.interposed = NO_SQUARE;
    return prover_pool_settle(walk->pool, &at, plies);
}

// A futile interposition lasts as long as the best real defence, and must not take its place.
static Move real_defence(const LineWalk *walk, Move interposition) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&walk->at.position, moves);
    for (int drops = 0; drops <= 1; drops++) {
        for (int i = 0; i < count; i++) {
            if (move_is_drop(moves[i]) != drops)
                continue;
            const MatePosition after = position_after_move(walk, moves[i]);
            const ProofValue sooner = prover_pool_settle(walk->pool, &after, walk->plies - 3);
            if (!value_is_disproven(&sooner))
                continue;
            const ProofValue in_time = settle_counting_all(walk, after, walk->plies - 1);
            if (value_is_proven(&in_time))
                return moves[i];
        }
    }
    return interposition;
}

// The longest defence is one that holds out when two plies are taken away.
static Move best_defence(const LineWalk *walk) {
    const ProofValue value = prover_pool_settle(walk->pool, &walk->at, walk->plies - 2);
    if (!value_is_disproven(&value))
        return NO_MOVE;
    const bool may_be_futile = walk->pool->problem.composers_count && move_is_drop(value.move);
    return may_be_futile ? real_defence(walk, value.move) : value.move;
}

static Move best_check(const LineWalk *walk) {
    ProofValue value = settle_counting_all(walk, walk->at, walk->plies);
    if (value_is_disproven(&value) && walk->at.interposed != NO_SQUARE)
        value = prover_pool_settle(walk->pool, &walk->at, walk->plies);
    return value_is_proven(&value) ? value.move : NO_MOVE;
}

// For a position that has no shorter mate: a line in which every move is proven to be best. Fails
// if the limits are reached.
static bool mating_line_read_exact(MatingLine *line, ProverPool *pool, const MatePosition *start,
                                   int plies) {
    LineWalk walk = start_walk(line, pool, start, plies);
    while (!is_at_mate(&walk)) {
        const Move move = is_attacking(&walk) ? best_check(&walk) : best_defence(&walk);
        if (move == NO_MOVE)
            return false;
        step_on(&walk, move);
    }
    return true;
}

// The defence with the longest proof that the table still holds, else any. NO_MOVE if mated.
static Move longest_recalled_defence(const LineWalk *walk) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&walk->at.position, moves);
    Move best = count > 0 ? moves[0] : NO_MOVE;
    int longest = -1;
    for (int i = 0; i < count; i++) {
        const MatePosition after = position_after_move(walk, moves[i]);
        const ProofValue value = prover_pool_recall(walk->pool, &after, walk->plies - 1);
        if (value_is_proven(&value) && value.plies > longest) {
            longest = value.plies;
            best = moves[i];
        }
    }
    return best;
}

static Move recalled_check(LineWalk *walk) {
    ProofValue value = prover_pool_recall(walk->pool, &walk->at, walk->plies);
    if (!value_is_proven(&value) || !legality_allows(&walk->at.position, value.move & ~MOVE_FREE))
        value = prover_pool_settle(walk->pool, &walk->at, walk->plies);
    walk->plies = value.plies;
    return value_is_proven(&value) ? value.move : NO_MOVE;
}

// Some line, with as little search as can be, and whatever the limits say.
static void mating_line_read_in_haste(MatingLine *line, ProverPool *pool, const MatePosition *start,
                                      int plies) {
    const MateLimits limits = pool->limits;
    pool->limits = (MateLimits){0};
    LineWalk walk = start_walk(line, pool, start, plies);
    while (!is_at_mate(&walk)) {
        const Move move =
            is_attacking(&walk) ? recalled_check(&walk) : longest_recalled_defence(&walk);
        if (move == NO_MOVE)
            break;
        step_on(&walk, move);
    }
    pool->limits = limits;
}

enum { REPORT_MILLISECONDS = 1000 };

struct MateSolver {
    ProverPool pool;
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
    MateSolver *solver = memory_try_zeroed(1, sizeof *solver);
    if (!solver)
        return NULL;
    solver->bytes = bytes;
    if (!memory)
        memory = solver->own_memory = pages_allocate(bytes);
    if (memory && prover_pool_init(&solver->pool, memory, bytes, threads))
        return solver;
    mate_solver_destroy(solver);
    return NULL;
}

void mate_solver_destroy(MateSolver *solver) {
    if (!solver)
        return;
    prover_pool_destroy(&solver->pool);
    mating_line_destroy(&solver->line);
    pages_free(solver->own_memory, solver->bytes);
    memory_free(solver->moves);
    memory_free(solver);
}

void mate_solver_clear(MateSolver *solver) {
    prover_pool_clear(&solver->pool);
}

static void update_counts(MateSolver *solver) {
    solver->result.nodes = solver->pool.nodes;
    solver->result.depth = solver->pool.depth;
    solver->result.permille_full = proof_table_permille_full(&solver->pool.table);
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

static void take_proof(MateSolver *solver, const MatePosition *at, int plies) {
    if (!mating_line_read(&solver->line, &solver->pool, at, plies))
        mating_line_read_in_haste(&solver->line, &solver->pool, at, solver->line.plies);
    adopt_line(solver);
    report(solver, true);
}

// Asks again with two plies fewer, until the answer is no.
static void shorten(MateSolver *solver, const MatePosition *at) {
    ProverPool *pool = &solver->pool;
    MatingLine *line = &solver->line;
    const int least = problem_least_plies(&pool->problem, at->position.side, at->interposed);
    while (line->plies > least) {
        const ProofValue value = prover_pool_settle(pool, at, line->plies - 2);
        if (value_is_disproven(&value))
            break;
        if (value_is_open(&value) || !mating_line_read(line, pool, at, value.plies))
            return;
        adopt_line(solver);
        report(solver, true);
    }
    if (mating_line_read_exact(line, pool, at, line->plies)) {
        adopt_line(solver);
        solver->result.shortest = true;
    }
}

static void solve(MateSolver *solver, const MatePosition *at) {
    const MateQuery *query = solver->query;
    const int limit = query->max_plies > 0
                          ? min_int(query->max_plies, MATE_MAX_PLIES) - given_plies(query)
                          : PLIES_ANY;
    const ProofValue value = prover_pool_settle(&solver->pool, at, limit);
    if (value_is_disproven(&value)) {
        solver->result.verdict = MATE_DISPROVEN;
    } else if (value_is_proven(&value) && query->want == MATE_WANT_VERDICT) {
        solver->result.verdict = MATE_PROVEN;
        solver->result.plies = value.plies + given_plies(query);
    } else if (value_is_proven(&value)) {
        take_proof(solver, at, value.plies);
        if (query->want == MATE_WANT_SHORTEST)
            shorten(solver, at);
    }
}

MateResult mate_solve(MateSolver *solver, const MateQuery *query) {
    ProverPool *pool = &solver->pool;
    solver->query = query;
    solver->result = (MateResult){.verdict = MATE_UNKNOWN};
    solver->next_report = query->report ? clock_milliseconds() + REPORT_MILLISECONDS : 0;
    pool->limits = query->limits;
    pool->nodes = 0;
    pool->depth = 0;
    pool->tick = query->report ? report_if_due : NULL;
    pool->context = solver;
    problem_init(&pool->problem, query);

    MatePosition at = {query->game ? query->game->position : *query->position, NO_SQUARE};
    Undo unused;
    if (query->first_move != NO_MOVE)
        mate_position_play(&at, &pool->problem, query->first_move, &unused);
    solve(solver, &at);

    problem_destroy(&pool->problem);
    update_counts(solver);
    return solver->result;
}
