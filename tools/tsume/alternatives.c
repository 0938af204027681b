#include "tsume/alternatives.h"

#include "os/memory.h"
#include "shogi/checks.h"
#include "shogi/movegen.h"

#include <stdlib.h>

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
                            Answer *answer) {
    Finding *finding = &alternatives->findings[index];
    if (finding->verdict == MATE_UNKNOWN) {
        finding_take(finding,
                     &(MateResult){.line = &alternatives->queries[index].first_move, .length = 1});
        kind = BRANCH_UNSETTLED;
    }
    answer_add_branch(answer, kind, alternatives->plies[index], finding);
}
