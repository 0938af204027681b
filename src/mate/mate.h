// The mate solver: proves or disproves that one side can force mate, checking with every move.
#pragma once

#include "os/clock.h"
#include "shogi/game.h"

#include <stdatomic.h>

enum { MATE_MIN_BYTES = 64 << 10, MATE_MAX_PLIES = 30000 };

typedef struct MateSolver MateSolver;

// The solver keeps its table in `memory`, whatever that holds now, and touches only as much of it
// as it needs. With NULL it allocates `bytes` itself. Returns NULL if memory runs out.
MateSolver *mate_solver_create(void *memory, size_t bytes, int threads);
void mate_solver_destroy(MateSolver *solver);

// Forgets everything, in about a microsecond. Until then, each search builds on those before it.
void mate_solver_clear(MateSolver *solver);

// Any of these ends a search. Zero and NULL set no limit.
typedef struct {
    const atomic_bool *stop;
    uint64_t nodes;
    int64_t deadline; // by clock_milliseconds
} MateLimits;

static inline bool mate_limits_reached(const MateLimits *limits, uint64_t nodes) {
    return (limits->stop && atomic_load_explicit(limits->stop, memory_order_relaxed)) ||
           (limits->nodes && nodes >= limits->nodes) ||
           (limits->deadline && clock_milliseconds() >= limits->deadline);
}

// Leaves the limits for a further search, once one has spent so many nodes.
static inline void mate_limits_spend(MateLimits *limits, uint64_t nodes) {
    if (limits->nodes)
        limits->nodes = limits->nodes > nodes ? limits->nodes - nodes : 1;
}

// Whether a further search is pointless.
static inline bool mate_limits_used_up(const MateLimits *limits) {
    return mate_limits_reached(limits, 1);
}

static inline MateLimits mate_limits_capped(MateLimits limits, uint64_t nodes) {
    if (limits.nodes == 0 || limits.nodes > nodes)
        limits.nodes = nodes;
    return limits;
}

// So many parts of the nodes and of the time that are left.
static inline MateLimits mate_limits_part(MateLimits limits, int parts, int whole) {
    limits.nodes -= limits.nodes / (uint64_t)whole * (uint64_t)(whole - parts);
    if (limits.deadline)
        limits.deadline -= (limits.deadline - clock_milliseconds()) / whole * (whole - parts);
    return limits;
}

typedef enum {
    MATE_UNKNOWN, // a limit was reached
    MATE_PROVEN,
    MATE_DISPROVEN, // within max_plies, if that was given
} MateVerdict;

typedef struct {
    MateVerdict verdict;
    // No defence lasts longer than this.
    int plies;
    // Proven too: no mate is shorter, and in the line both sides play their best.
    bool shortest;
    // Legal moves that end in mate, valid until the solver is next used. There are `plies` of them,
    // or fewer if a limit cut short the choice of the longest defence. Under the composers' count
    // the line may end before futile interpositions, or be longer by some that it cannot leave out.
    const Move *line;
    int length;

    uint64_t nodes;
    int depth; // the deepest ply searched
    int permille_full;
} MateResult;

typedef enum {
    MATE_WANT_LINE,     // the first proof found
    MATE_WANT_SHORTEST, // then shorter ones, while the limits allow
    MATE_WANT_VERDICT,  // no line
} MateWant;

// Set `game` or `position`. All else may be left zero.
typedef struct {
    // The mate starts from the game's last position, and avoids a fourth occurrence of any.
    const Game *game;
    const Position *position;
    MateWant want;
    MateLimits limits;
    int max_plies;

    bool defender_to_move;
    Move first_move;      // a legal move, which is the only one that the side to move may play
    bool composers_count; // futile interpositions add nothing to a length
    bool never_return;    // to any position of the game, or to its board with less in hand

    // Called on the caller's thread with each shorter line, and otherwise about once a second.
    void (*report)(void *context, const MateResult *so_far, bool new_line);
    void *context;
} MateQuery;

// On one thread and without a deadline, the same calls always give the same results.
MateResult mate_solve(MateSolver *solver, const MateQuery *query);
