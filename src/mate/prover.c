#include "mate/prover.h"

#include "mate/futile.h"

enum {
    // The mover's opponent must deal with every move, so his number is their sum. But lines that
    // meet again are counted twice in it, and along a long mate that error grows exponentially.
    // So each move but the hardest adds no more than its share.
    CHECK_SHARE = 100,
    EVASION_SHARE = 700,
    // Drops along one line of check are mostly met alike, so that one proof serves for the rest.
    INTERPOSITION_SHARE = 30,
    WAITING_COST = 2, // added for the moves that wait behind one
    // A move is followed until it looks this much harder than the second best. That saves much
    // going to and fro.
    SLACK_SIXTEENTHS = 7,
    SLACK = 16,
    // With so few plies left, a move is searched to the end at once.
    SHALLOW_LIMIT = 4,
    // A move that this many other threads are on looks twice as hard.
    CROWD_TO_DOUBLE = 2,
};

// Numbers are named from the mover's side: his own is the proof number when he attacks.
static inline Effort own_number(const Node *node, const Value *value) {
    return node->attacking ? value->proof : value->disproof;
}

static inline Effort other_number(const Node *node, const Value *value) {
    return node->attacking ? value->disproof : value->proof;
}

static inline Effort effort_capped(uint64_t effort, Effort cap) {
    return effort < cap ? (Effort)effort : cap;
}

static inline Effort share_of(const Node *node, const Child *child) {
    const Effort defence = move_is_drop(child->move) ? INTERPOSITION_SHARE : EVASION_SHARE;
    return effort_capped(other_number(node, &child->value),
                         node->attacking ? CHECK_SHARE : defence);
}

typedef struct {
    int best;
    Effort own, second; // the least two of the mover's numbers
    Effort other;       // the opponent's number
    Effort shares;      // the same, with the hardest move capped as well
} Tally;

static inline Tally tally_children(const Node *node) {
    Tally tally = {.own = EFFORT_ENDLESS, .second = EFFORT_ENDLESS};
    Effort excess = 0;
    for (int i = 0; i < node->count; i++) {
        const Child *child = &node->children[i];
        const Effort own = own_number(node, &child->value);
        const Effort other = other_number(node, &child->value);
        if (own < tally.own) {
            tally.second = tally.own;
            tally.own = own;
            tally.best = i;
        } else if (own < tally.second) {
            tally.second = own;
        }
        const Effort part = share_of(node, child);
        tally.shares += part + (child->waiting ? WAITING_COST : 0);
        excess = other - part > excess ? other - part : excess;
    }
    tally.other = effort_capped(tally.shares + excess, EFFORT_MAX);
    return tally;
}

static inline atomic_uchar *crowd_at(const Prover *prover, Key key) {
    return &prover->crowd[(key.board + hand_hash(key.hand)) >> 32 & (PROVER_CROWD_SLOTS - 1)];
}

// With other threads about, a move looks the harder the more of them are already on it.
static int least_crowded(const Prover *prover, const Frame *frame) {
    const Node *node = &frame->node;
    int best = 0;
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < node->count; i++) {
        const Child *child = &node->children[i];
        const uint64_t own = own_number(node, &child->value);
        const int others = atomic_load_explicit(crowd_at(prover, child->key), memory_order_relaxed);
        const uint64_t crowded = own * (uint64_t)(CROWD_TO_DOUBLE + others);
        if (own < frame->own_bound && crowded < least) {
            least = crowded;
            best = i;
        }
    }
    return best;
}

// A move back towards the root may lead round a loop in which numbers feed on each other, so that
// they pass every bound while nothing new is searched.
static bool has_older_child(const Frame *frame) {
    for (int i = 0; i < frame->node.count; i++)
        if (frame->node.children[i].value.plies < frame->least_depth)
            return true;
    return false;
}

static inline Frame *top_frame(Prover *prover) {
    return &prover->frames[prover->scene.trail.length - 1];
}

// The frame's bounds and the fields that node_open needs must be set.
static void enter(Prover *prover, Frame *frame) {
    Scene *scene = &prover->scene;
    Node *node = &frame->node;
    const int depth = scene->trail.length;
    const bool fresh = node->value.work == 0;
    trail_push(&scene->trail, node->key);
    prover->depth = max_int(prover->depth, depth);
    frame->nodes_before = prover->nodes++;
    frame->least_depth = (int16_t)min_int(depth, node->value.plies);
    if (prover->crowd)
        atomic_fetch_add_explicit(crowd_at(prover, node->key), 1, memory_order_relaxed);

    if (UNLIKELY(depth == TRAIL_MAX_DEPTH ||
                 node->children + MAX_MOVES > prover->children + PROVER_CHILDREN)) {
        node->value = value_disproven(node->key.hand, PLIES_ANY);
        node->value.loop = (Loop){1, depth + 1};
        return;
    }
    node_open(node, scene);
    frame->pressing = !fresh && (frame->pressing || has_older_child(frame));
}

// The child is searched until another looks better, or until this node would pass its own bounds.
static inline void set_bounds(Frame *next, const Frame *frame, const Tally *tally) {
    const Node *node = &frame->node;
    const Child *child = &node->children[frame->chosen];
    if (node->limit <= SHALLOW_LIMIT) {
        next->own_bound = next->other_bound = EFFORT_ENDLESS;
        return;
    }
    const uint64_t rival =
        (uint64_t)max_int((int)tally->second, (int)own_number(node, &child->value));
    next->other_bound =
        effort_capped(rival + rival * SLACK_SIXTEENTHS / 16 + SLACK, frame->own_bound);
    const Effort siblings = tally->shares - share_of(node, child);
    next->own_bound = frame->other_bound - siblings;
}

static void descend(Prover *prover, Frame *frame, const Tally *tally) {
    const Node *node = &frame->node;
    Scene *scene = &prover->scene;
    frame->chosen = prover->crowd ? least_crowded(prover, frame) : tally->best;
    const Child *child = &node->children[frame->chosen];

    Frame *next = frame + 1;
    set_bounds(next, frame, tally);
    next->pressing = frame->pressing;
    frame->pressing = false;

    next->node.key = child->key;
    next->node.limit = node_limit_after(node, child->move);
    next->node.interposed =
        problem_interposition(scene->problem, scene->position.side, child->move);
    next->node.attacking = !node->attacking;
    next->node.value = child->value;
    next->node.children = node->children + node->count;
    futile_make(&scene->position, child->move, &frame->undo);
    enter(prover, next);
}

// Stores the top node's value and takes it off the trail.
static Value leave(Prover *prover) {
    Scene *scene = &prover->scene;
    const Frame *frame = top_frame(prover);
    const Node *node = &frame->node;
    Value value = node->value;
    value.work = effort_capped(value.work + prover->nodes - frame->nodes_before, EFFORT_MAX);
    if (value_is_open(&value))
        value.plies = frame->least_depth;
    trail_pop(&scene->trail);
    if (prover->crowd)
        atomic_fetch_sub_explicit(crowd_at(prover, node->key), 1, memory_order_relaxed);

    if (value.loop.reach == 0) {
        proof_table_store(scene->table, node->key, &value);
    } else if (scene->trail.length > 0) {
        trail_remember_loop(&scene->trail, node->key, &value);
        Value marker = frame[-1].node.children[frame[-1].chosen].value;
        marker.work = value.work;
        marker.plies = frame->least_depth;
        marker.looped = true;
        proof_table_store(scene->table, node->key, &marker);
    }
    return value;
}

static void ascend(Prover *prover) {
    const Value value = leave(prover);
    Frame *frame = top_frame(prover);
    Child *child = &frame->node.children[frame->chosen];
    child->value = value;
    futile_unmake(&prover->scene.position, child->move, &frame->undo);
    node_absorb(&frame->node, &prover->scene, frame->chosen);
}

static inline Tally update_numbers(Node *node) {
    const Tally tally = tally_children(node);
    node->value.proof = node->attacking ? tally.own : tally.other;
    node->value.disproof = node->attacking ? tally.other : tally.own;
    return tally;
}

static inline bool is_within_bounds(Frame *frame, const Tally *tally) {
    if (frame->pressing) {
        frame->own_bound = (Effort)max_int((int)frame->own_bound, (int)tally->own + 1);
        frame->other_bound = (Effort)max_int((int)frame->other_bound, (int)tally->other + 1);
    }
    return tally->own < frame->own_bound && tally->other < frame->other_bound;
}

void prover_start(Prover *prover, Square interposed, int limit) {
    const Scene *scene = &prover->scene;
    const Problem *problem = scene->problem;
    const Position *position = &scene->position;
    const Key key = problem_key(problem, position->derived.board_key,
                                position->hands[problem->attacker], interposed);
    prover->frames[0] = (Frame){.node = {.key = key,
                                         .limit = limit,
                                         .interposed = interposed,
                                         .attacking = position->side == problem->attacker,
                                         .value = {.proof = 1, .disproof = 1},
                                         .children = prover->children},
                                .own_bound = EFFORT_ENDLESS,
                                .other_bound = EFFORT_ENDLESS};
    prover->nodes = 0;
    prover->depth = 0;
    enter(prover, &prover->frames[0]);
}

bool prover_advance(Prover *prover, uint64_t nodes) {
    const uint64_t end = prover->nodes + nodes;
    for (;;) {
        Frame *frame = top_frame(prover);
        if (value_is_open(&frame->node.value)) {
            if (prover->nodes >= end)
                return false;
            const Tally tally = update_numbers(&frame->node);
            if (is_within_bounds(frame, &tally)) {
                descend(prover, frame, &tally);
                continue;
            }
        } else if (frame == prover->frames) {
            return true;
        }
        ascend(prover);
    }
}

Value prover_finish(Prover *prover) {
    for (;;) {
        Frame *frame = top_frame(prover);
        if (value_is_open(&frame->node.value))
            update_numbers(&frame->node);
        if (frame == prover->frames)
            return leave(prover);
        ascend(prover);
    }
}
