#include "mate/team.h"

#include "os/memory.h"
#include "os/thread.h"

#include <stdlib.h>

// In nodes: between looks at the limits, before other threads are worth starting, and between
// one thread's returns to the root.
enum { SLICE = 64, SOLO_RUN = 2048, SHARED_RUN = 8192 };

void team_init(Team *team, void *memory, size_t bytes, int size) {
    proof_table_init(&team->table, memory, bytes);
    team->size = size;
    team->provers = memory_zeroed((size_t)size, sizeof(Prover *));
    for (int i = 0; i < size; i++) {
        team->provers[i] = memory_zeroed(1, sizeof(Prover));
        team->provers[i]->scene.problem = &team->problem;
        team->provers[i]->scene.table = &team->table;
    }
}

void team_destroy(Team *team) {
    for (int i = 0; i < team->size; i++)
        free(team->provers[i]);
    free(team->provers);
}

void team_clear(Team *team) {
    proof_table_clear(&team->table);
    for (int i = 0; i < team->size; i++)
        team->provers[i]->scene.trail.seed++;
}

bool team_limit_reached(const Team *team) {
    return mate_limits_reached(&team->limits, team->nodes);
}

typedef struct {
    Team *team;
    const Spot *spot;
    int limit;
    atomic_bool over;
    atomic_bool settled;
    Value value; // written by whoever sets `settled`
} Task;

static void publish_counts(Team *team, Prover *prover, uint64_t *published) {
    team->nodes += prover->nodes - *published;
    *published = prover->nodes;
    if (prover->depth > atomic_load_explicit(&team->depth, memory_order_relaxed))
        atomic_store_explicit(&team->depth, prover->depth, memory_order_relaxed);
}

// One search from the root, of at most about so many nodes.
static void run(Task *task, int index, uint64_t nodes) {
    Team *team = task->team;
    Prover *prover = team->provers[index];
    uint64_t published = 0;
    prover->crowd = team->table.shared ? team->crowd : NULL;
    prover->scene.position = task->spot->position;
    prover_start(prover, task->spot->interposed, task->limit);
    while (!prover_advance(prover, SLICE) && prover->nodes < nodes && !task->over) {
        publish_counts(team, prover, &published);
        if (team_limit_reached(team))
            task->over = true;
        else if (index == 0 && team->tick)
            team->tick(team->context);
    }
    publish_counts(team, prover, &published);

    const Value value = prover_finish(prover);
    if (value_is_open(&value))
        return;
    // A disproof that still leans on something is a line too long to follow.
    if (value.loop.reach == 0 && !atomic_exchange(&task->settled, true))
        task->value = value;
    task->over = true;
}

static void run_until_over(void *argument, int index) {
    Task *task = argument;
    while (!task->over)
        run(task, index, SHARED_RUN);
}

Value team_settle(Team *team, const Spot *spot, int limit) {
    Task task = {.team = team, .spot = spot, .limit = limit, .value = {.proof = 1, .disproof = 1}};
    run(&task, 0, team->size > 1 ? SOLO_RUN : UINT64_MAX);
    if (!task.over) {
        team->table.shared = true;
        thread_run_all(team->size, run_until_over, &task);
        team->table.shared = false;
    }
    return task.value;
}

Value team_recall(const Team *team, const Spot *spot, int limit) {
    const Position *position = &spot->position;
    const Key key = problem_key(&team->problem, position->derived.board_key,
                                position->hands[team->problem.attacker], spot->interposed);
    return proof_table_look_up(&team->table, key, limit);
}
