#include "exhaustive.h"

#include "os/memory.h"
#include "shogi/movegen.h"

#include <stdlib.h>

typedef struct {
    Position position;
    size_t first_edge, end_edge;
    int distance;
} Vertex;

typedef struct {
    Color attacker;
    Vertex *vertices;
    size_t *edges, *slots;
    size_t count, capacity, edge_count, edge_capacity, slot_count;
} Graph;

static size_t find_or_add(Graph *graph, const Position *position) {
    size_t slot = position_key(position) % graph->slot_count;
    for (; graph->slots[slot] > 0; slot = (slot + 1) % graph->slot_count)
        if (position_equals(&graph->vertices[graph->slots[slot] - 1].position, position))
            return graph->slots[slot] - 1;
    graph->vertices =
        memory_grow(graph->vertices, &graph->capacity, graph->count + 1, sizeof(Vertex));
    graph->vertices[graph->count] = (Vertex){.position = *position, .distance = EXHAUSTIVE_NONE};
    graph->slots[slot] = ++graph->count;
    return graph->count - 1;
}

static void add_edges(Graph *graph, size_t index) {
    const Position position = graph->vertices[index].position;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&position, moves);
    graph->vertices[index].first_edge = graph->edge_count;
    for (int i = 0; i < count; i++) {
        if (position.side == graph->attacker && !position_gives_check(&position, moves[i]))
            continue;
        Position after = position;
        position_play(&after, moves[i]);
        graph->edges =
            memory_grow(graph->edges, &graph->edge_capacity, graph->edge_count + 1, sizeof(size_t));
        graph->edges[graph->edge_count++] = find_or_add(graph, &after);
    }
    graph->vertices[index].end_edge = graph->edge_count;
}

// Marks the positions that are mate in just so many plies, and says whether there were any.
static bool mark_mates(Graph *graph, int distance) {
    bool marked = false;
    for (Vertex *vertex = graph->vertices; vertex < graph->vertices + graph->count; vertex++) {
        const bool attacking = vertex->position.side == graph->attacker;
        if (vertex->distance != EXHAUSTIVE_NONE || attacking != distance % 2)
            continue;
        size_t mates = 0;
        for (size_t edge = vertex->first_edge; edge < vertex->end_edge; edge++)
            mates += graph->vertices[graph->edges[edge]].distance != EXHAUSTIVE_NONE;
        if (attacking ? mates > 0 : mates == vertex->end_edge - vertex->first_edge) {
            vertex->distance = distance;
            marked = true;
        }
    }
    return marked;
}

int exhaustive_distance(const Position *position, size_t max_positions) {
    Graph graph = {.attacker = position->side, .slot_count = 2 * (max_positions + MAX_MOVES) + 1};
    graph.slots = memory_zeroed(graph.slot_count, sizeof *graph.slots);
    graph.vertices = memory_grow(NULL, &graph.capacity, 1, sizeof(Vertex));
    find_or_add(&graph, position);
    for (size_t i = 0; i < graph.count && graph.count <= max_positions; i++)
        add_edges(&graph, i);

    int result = EXHAUSTIVE_TOO_LARGE;
    if (graph.count <= max_positions) {
        for (int distance = 0; mark_mates(&graph, distance);)
            distance++;
        result = graph.vertices[0].distance;
    }
    free(graph.vertices);
    free(graph.edges);
    free(graph.slots);
    return result;
}

// Whether `after`, in which the checking piece stands on `square`, gives the defender a capture of
// it or a step of the king that `before` did not.
static bool gives_new_defence(const Position *before, const Position *after, Square square) {
    Move old_moves[MAX_MOVES];
    Move new_moves[MAX_MOVES];
    const int old_count = movegen_legal(before, old_moves);
    for (int i = movegen_legal(after, new_moves) - 1; i >= 0; i--) {
        bool is_new = move_from(new_moves[i]) == after->kings[after->side];
        for (int j = 0; j < old_count; j++)
            is_new &= old_moves[j] != new_moves[i];
        if (is_new || move_to(new_moves[i]) == square)
            return true;
    }
    return false;
}

static bool is_futile(const Position *position, Move drop, int plies) {
    Position blocked = *position;
    position_play(&blocked, drop);
    Move moves[MAX_MOVES];
    for (int i = movegen_legal(&blocked, moves) - 1; i >= 0; i--) {
        if (move_from(moves[i]) != bitboard_first(position->derived.checkers) ||
            move_to(moves[i]) != move_to(drop) || !position_gives_check(&blocked, moves[i]))
            continue;
        Position after = blocked;
        position_play(&after, moves[i]);
        after.hands[BLACK] = position->hands[BLACK];
        after.hands[WHITE] = position->hands[WHITE];
        if (!gives_new_defence(position, &after, move_to(drop)) &&
            exhaustive_is_mated_within(&after, plies, true))
            return true;
    }
    return false;
}

bool exhaustive_is_mated_within(const Position *position, int plies, bool composers_count) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    for (int i = 0; i < count; i++) {
        Position after = *position;
        position_play(&after, moves[i]);
        if (!exhaustive_mates_within(&after, plies - 1, composers_count) &&
            !(composers_count && move_is_drop(moves[i]) && is_futile(position, moves[i], plies)))
            return false;
    }
    return true;
}

bool exhaustive_mates_within(const Position *position, int plies, bool composers_count) {
    Move moves[MAX_MOVES];
    const int count = plies > 0 ? movegen_legal(position, moves) : 0;
    for (int i = 0; i < count; i++) {
        if (!position_gives_check(position, moves[i]))
            continue;
        Position after = *position;
        position_play(&after, moves[i]);
        if (exhaustive_is_mated_within(&after, plies - 1, composers_count))
            return true;
    }
    return false;
}
