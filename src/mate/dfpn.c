#include "mate/dfpn.h"
#include "os/memory.h"

#include "os/thread.h"

#include <stdlib.h>

enum {
    // The mover's opponent must deal with every move, so his number is their sum. But lines that
    // meet again are counted twice in it (double counting), and along a long mate that error grows
    // exponentially.
    // So each move but the hardest adds no more than its share.
    CHECK_SHARE = 100,
    EVASION_SHARE = 700,
    // Drops along one line of check are mostly met alike, so that one proof serves for the rest.
    INTERPOSITION_SHARE = 30,
    WAITING_COST = 2, // added for the moves that wait behind one
    // The 1 + epsilon trick: a move is followed until it looks this much harder than the second
    // best. That saves much
    // going to and fro.
    SLACK_SIXTEENTHS = 7,
    SLACK = 16,
    // With so few plies left, a move is searched to the end at once.
    SHALLOW_LIMIT = 4,
    // A move that this many other threads are on looks twice as hard.
    VISITORS_TO_DOUBLE = 2,
};

// Numbers are named from the mover's side: his own is the proof number when he attacks.
static inline ProofNumber own_number(const MateNode *node, const ProofValue *value) {
    return node->attacking ? value->proof : value->disproof;
}

static inline ProofNumber other_number(const MateNode *node, const ProofValue *value) {
    return node->attacking ? value->disproof : value->proof;
}

static inline ProofNumber number_capped(uint64_t number, ProofNumber cap) {
    return number < cap ? (ProofNumber)number : cap;
}

static inline ProofNumber share_of(const MateNode *node, const MateChild *child) {
    const ProofNumber defence = move_is_drop(child->move) ? INTERPOSITION_SHARE : EVASION_SHARE;
    return number_capped(other_number(node, &child->value),
                         node->attacking ? CHECK_SHARE : defence);
}

typedef struct {
    int best;
    ProofNumber own, second; // the least two of the mover's numbers
    ProofNumber other;       // the opponent's number
    ProofNumber shares;      // the same, with the hardest move capped as well
} ChildSummary;

static inline ChildSummary summarise_children(const MateNode *node) {
    ChildSummary summary = {.own = PROOF_NUMBER_INFINITE, .second = PROOF_NUMBER_INFINITE};
    ProofNumber excess = 0;
    for (int i = 0; i < node->count; i++) {
        const MateChild *child = &node->children[i];
        const ProofNumber own = own_number(node, &child->value);
        const ProofNumber other = other_number(node, &child->value);
        if (own < summary.own) {
            summary.second = summary.own;
            summary.own = own;
            summary.best = i;
        } else if (own < summary.second) {
            summary.second = own;
        }
        const ProofNumber part = share_of(node, child);
        summary.shares += part + (child->waiting ? WAITING_COST : 0);
        excess = other - part > excess ? other - part : excess;
    }
    summary.other = number_capped(summary.shares + excess, PROOF_NUMBER_MAX);
    return summary;
}

static inline atomic_uchar *visitors_at(const Prover *prover, MateKey key) {
    return &prover->visitors[(key.board + hand_hash(key.hand)) >> 32 & (PROVER_VISITOR_SLOTS - 1)];
}

// Virtual proof numbers: with other threads about, a move looks the harder the more of them are
// already on it.
static int least_crowded(const Prover *prover, const ProverFrame *frame) {
    const MateNode *node = &frame->node;
    int best = 0;
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < node->count; i++) {
        const MateChild *child = &node->children[i];
        const uint64_t own = own_number(node, &child->value);
        const int others =
            atomic_load_explicit(visitors_at(prover, child->key), memory_order_relaxed);
        const uint64_t crowded = own * (uint64_t)(VISITORS_TO_DOUBLE + others);
        if (own < frame->own_threshold && crowded < least) {
            least = crowded;
            best = i;
        }
    }
    return best;
}

// The threshold controlling algorithm (TCA): a move back towards the root may lead round a loop in
// which numbers feed on each other, so that they pass every bound while nothing new is searched.
static bool has_older_child(const ProverFrame *frame) {
    for (int i = 0; i < frame->node.count; i++)
        if (frame->node.children[i].value.plies < frame->least_depth)
            return true;
    return false;
}

static inline ProverFrame *top_frame(Prover *prover) {
    return &prover->frames[prover->context.path.length - 1];
}

// The frame's bounds and the fields that node_open needs must be set.
static void enter(Prover *prover, ProverFrame *frame) {
    NodeContext *context = &prover->context;
    MateNode *node = &frame->node;
    const int depth = context->path.length;
    const bool fresh = node->value.work == 0;
    mate_path_push(&context->path, node->key);
    prover->depth = max_int(prover->depth, depth);
    frame->nodes_before = prover->nodes++;
    frame->least_depth = (int16_t)min_int(depth, node->value.plies);
    if (prover->visitors)
        atomic_fetch_add_explicit(visitors_at(prover, node->key), 1, memory_order_relaxed);

    if (UNLIKELY(depth == MATE_PATH_MAX_DEPTH ||
                 node->children + MAX_MOVES > prover->children + PROVER_CHILDREN)) {
        node->value = value_disproven(node->key.hand, PLIES_ANY);
        node->value.loop = (LoopDependency){1, depth + 1};
        return;
    }
    node_open(node, context);
    frame->pressing = !fresh && (frame->pressing || has_older_child(frame));
}

// The child is searched until another looks better, or until this node would pass its own bounds.
static inline void set_thresholds(ProverFrame *next, const ProverFrame *frame,
                                  const ChildSummary *summary) {
    const MateNode *node = &frame->node;
    const MateChild *child = &node->children[frame->chosen];
    if (node->limit <= SHALLOW_LIMIT) {
        next->own_threshold = next->other_threshold = PROOF_NUMBER_INFINITE;
        return;
    }
    const uint64_t rival =
        (uint64_t)max_int((int)summary->second, (int)own_number(node, &child->value));
    next->other_threshold =
        number_capped(rival + rival * SLACK_SIXTEENTHS / 16 + SLACK, frame->own_threshold);
    const ProofNumber siblings = summary->shares - share_of(node, child);
    next->own_threshold = frame->other_threshold - siblings;
}

static void descend(Prover *prover, ProverFrame *frame, const ChildSummary *summary) {
    const MateNode *node = &frame->node;
    NodeContext *context = &prover->context;
    frame->chosen = prover->visitors ? least_crowded(prover, frame) : summary->best;
    const MateChild *child = &node->children[frame->chosen];

    ProverFrame *next = frame + 1;
    set_thresholds(next, frame, summary);
    next->pressing = frame->pressing;
    frame->pressing = false;

    next->node.key = child->key;
    next->node.limit = node_limit_after(node, child->move);
    next->node.interposed =
        problem_interposition(context->problem, context->position.side, child->move);
    next->node.attacking = !node->attacking;
    next->node.value = child->value;
    next->node.children = node->children + node->count;
    futile_make(&context->position, child->move, &frame->undo);
    enter(prover, next);
}

// Stores the top node's value and takes it off the path.
static ProofValue leave(Prover *prover) {
    NodeContext *context = &prover->context;
    const ProverFrame *frame = top_frame(prover);
    const MateNode *node = &frame->node;
    ProofValue value = node->value;
    value.work = number_capped(value.work + prover->nodes - frame->nodes_before, PROOF_NUMBER_MAX);
    if (value_is_open(&value))
        value.plies = frame->least_depth;
    mate_path_pop(&context->path);
    if (prover->visitors)
        atomic_fetch_sub_explicit(visitors_at(prover, node->key), 1, memory_order_relaxed);

    if (value.loop.reach == 0) {
        proof_table_store(context->table, node->key, &value);
    } else if (context->path.length > 0) {
        mate_path_remember_loop(&context->path, node->key, &value);
        ProofValue marker = frame[-1].node.children[frame[-1].chosen].value;
        marker.work = value.work;
        marker.plies = frame->least_depth;
        marker.looped = true;
        proof_table_store(context->table, node->key, &marker);
    }
    return value;
}

static void ascend(Prover *prover) {
    const ProofValue value = leave(prover);
    ProverFrame *frame = top_frame(prover);
    MateChild *child = &frame->node.children[frame->chosen];
    child->value = value;
    futile_unmake(&prover->context.position, child->move, &frame->undo);
    node_absorb(&frame->node, &prover->context, frame->chosen);
}

static inline ChildSummary update_numbers(MateNode *node) {
    const ChildSummary summary = summarise_children(node);
    node->value.proof = node->attacking ? summary.own : summary.other;
    node->value.disproof = node->attacking ? summary.other : summary.own;
    return summary;
}

static inline bool is_within_thresholds(ProverFrame *frame, const ChildSummary *summary) {
    if (frame->pressing) {
        frame->own_threshold =
            (ProofNumber)max_int((int)frame->own_threshold, (int)summary->own + 1);
        frame->other_threshold =
            (ProofNumber)max_int((int)frame->other_threshold, (int)summary->other + 1);
    }
    return summary->own < frame->own_threshold && summary->other < frame->other_threshold;
}

void prover_start(Prover *prover, Square interposed, int limit) {
    const NodeContext *context = &prover->context;
    const MateProblem *problem = context->problem;
    const Position *position = &context->position;
    const MateKey key = problem_key(problem, position->derived.board_key,
                                    position->hands[problem->attacker], interposed);
    prover->frames[0] = (ProverFrame){.node = {.key = key,
                                               .limit = limit,
                                               .interposed = interposed,
                                               .attacking = position->side == problem->attacker,
                                               .value = {.proof = 1, .disproof = 1},
                                               .children = prover->children},
                                      .own_threshold = PROOF_NUMBER_INFINITE,
                                      .other_threshold = PROOF_NUMBER_INFINITE};
    prover->nodes = 0;
    prover->depth = 0;
    enter(prover, &prover->frames[0]);
}

bool prover_advance(Prover *prover, uint64_t nodes) {
    const uint64_t end = prover->nodes + nodes;
    for (;;) {
        ProverFrame *frame = top_frame(prover);
        if (value_is_open(&frame->node.value)) {
            if (prover->nodes >= end)
                return false;
            const ChildSummary summary = update_numbers(&frame->node);
            if (is_within_thresholds(frame, &summary)) {
                descend(prover, frame, &summary);
                continue;
            }
        } else if (frame == prover->frames) {
            return true;
        }
        ascend(prover);
    }
}

ProofValue prover_finish(Prover *prover) {
    for (;;) {
        ProverFrame *frame = top_frame(prover);
        if (value_is_open(&frame->node.value))
            update_numbers(&frame->node);
        if (frame == prover->frames)
            return leave(prover);
        ascend(prover);
    }
}

// In nodes: between looks at the limits, before other threads are worth starting, and between
// one thread's returns to the root.
enum { SLICE = 64, SOLO_RUN = 2048, SHARED_RUN = 8192 };

bool prover_pool_init(ProverPool *pool, void *memory, size_t bytes, int size) {
    proof_table_init(&pool->table, memory, bytes);
    pool->provers = memory_try_zeroed((size_t)size, sizeof(Prover *));
    for (Prover *prover;
         pool->provers && pool->size < size && (prover = memory_try_zeroed(1, sizeof *prover));) {
        prover->context.problem = &pool->problem;
        prover->context.table = &pool->table;
        pool->provers[pool->size++] = prover;
    }
    return pool->size == size;
}

void prover_pool_destroy(ProverPool *pool) {
    for (int i = 0; i < pool->size; i++)
        memory_free(pool->provers[i]);
    memory_free(pool->provers);
}

void prover_pool_clear(ProverPool *pool) {
    proof_table_clear(&pool->table);
    for (int i = 0; i < pool->size; i++)
        pool->provers[i]->context.path.seed++;
}

bool prover_pool_limit_reached(const ProverPool *pool) {
    return mate_limits_reached(&pool->limits, pool->nodes);
}

typedef struct {
    ProverPool *pool;
    const MatePosition *at;
    int limit;
    atomic_bool over;
    atomic_bool settled;
    ProofValue value; // written by whoever sets `settled`
} ProofTask;

static void publish_counts(ProverPool *pool, Prover *prover, uint64_t *published) {
    pool->nodes += prover->nodes - *published;
    *published = prover->nodes;
    if (prover->depth > atomic_load_explicit(&pool->depth, memory_order_relaxed))
        atomic_store_explicit(&pool->depth, prover->depth, memory_order_relaxed);
}

// One search from the root, of at most about so many nodes.
static void run(ProofTask *task, int index, uint64_t nodes) {
    ProverPool *pool = task->pool;
    Prover *prover = pool->provers[index];
    uint64_t published = 0;
    prover->visitors = pool->table.shared ? pool->visitors : NULL;
    prover->context.position = task->at->position;
    prover_start(prover, task->at->interposed, task->limit);
    while (!prover_advance(prover, SLICE) && prover->nodes < nodes && !task->over) {
        publish_counts(pool, prover, &published);
        if (prover_pool_limit_reached(pool))
            task->over = true;
        else if (index == 0 && pool->tick)
            pool->tick(pool->context);
    }
    publish_counts(pool, prover, &published);

    const ProofValue value = prover_finish(prover);
    if (value_is_open(&value))
        return;
    // A disproof that still leans on something is a line too long to follow.
    if (value.loop.reach == 0 && !atomic_exchange(&task->settled, true))
        task->value = value;
    task->over = true;
}

static void run_until_over(void *argument, int index) {
    ProofTask *task = argument;
    while (!task->over)
        run(task, index, SHARED_RUN);
}

ProofValue prover_pool_settle(ProverPool *pool, const MatePosition *at, int limit) {
    ProofTask task = {.pool = pool, .at = at, .limit = limit, .value = {.proof = 1, .disproof = 1}};
    run(&task, 0, pool->size > 1 ? SOLO_RUN : UINT64_MAX);
    if (!task.over) {
        pool->table.shared = true;
        thread_run_all(pool->size, run_until_over, &task);
        pool->table.shared = false;
    }
    return task.value;
}

ProofValue prover_pool_recall(const ProverPool *pool, const MatePosition *at, int limit) {
    const Position *position = &at->position;
    const MateKey key = problem_key(&pool->problem, position->derived.board_key,
                                    position->hands[pool->problem.attacker], at->interposed);
    return proof_table_look_up(&pool->table, key, limit);
}
