#include "mate/defence.h"

#include "os/memory.h"
#include "shogi/movegen.h"

#include <string.h>

// `passed` is given the position that the query points to.
static MateQuery threat_query(const Position *position, Position *passed, int max_plies) {
    *passed = *position;
    position_make_null(passed);
    return (MateQuery){.position = passed, .want = MATE_WANT_SHORTEST, .max_plies = max_plies};
}

static Outcome outcome_after(Game *game, Move move) {
    game_play(game, move);
    const Outcome outcome = game_outcome(game, (Rules){0});
    game_rewind(game, game->length - 1);
    return outcome;
}

// Lists the moves, and marks as safe in `findings` those that end the game.
static void list_moves(Defences *defences, Finding *findings, const Game *game) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&game->position, moves);
    defences->moves = memory_zeroed((size_t)count, sizeof(Defence));
    Game trial = {0};
    game_copy(&trial, game);
    for (int i = 0; i < count; i++) {
        const Outcome outcome = outcome_after(&trial, moves[i]);
        if (outcome.winner == color_other(game->position.side))
            continue;
        if (outcome.ending != ENDING_NONE)
            findings[defences->count].verdict = MATE_DISPROVEN;
        defences->moves[defences->count++] = (Defence){
            .move = moves[i], .gives_check = position_gives_check(&game->position, moves[i])};
    }
    game_destroy(&trial);
}

static Finding without_first_move(Finding finding) {
    if (finding.verdict == MATE_PROVEN) {
        finding.plies--;
        finding.length--;
        memmove(finding.line, finding.line + 1, (size_t)finding.length * sizeof *finding.line);
    }
    return finding;
}

Defences defences_find(MateSolver *solver, const Game *game, int max_plies, MateLimits limits) {
    // The threat comes first, since its proof goes most of the way for the moves that ignore it.
    MateQuery *queries = memory_zeroed(1 + MAX_MOVES, sizeof *queries);
    Finding *findings = memory_zeroed(1 + MAX_MOVES, sizeof *findings);
    Defences defences = {0};
    list_moves(&defences, findings + 1, game);
    for (int i = 0; i < defences.count; i++)
        queries[1 + i] = (MateQuery){.game = game,
                                     .want = MATE_WANT_SHORTEST,
                                     .max_plies = max_plies > 0 ? max_plies + 1 : 0,
                                     .defender_to_move = true,
                                     .first_move = defences.moves[i].move};
    Position passed;
    const int first = position_in_check(&game->position);
    if (first == 0)
        queries[0] = threat_query(&game->position, &passed, max_plies);
    findings_settle(solver, queries + first, findings + first, (size_t)(1 + defences.count - first),
                    &limits);

    defences.threat = findings[0];
    for (int i = 0; i < defences.count; i++)
        defences.moves[i].mate = without_first_move(findings[1 + i]);
    memory_free(queries);
    memory_free(findings);
    return defences;
}

void defences_destroy(Defences *defences) {
    finding_destroy(&defences->threat);
    for (int i = 0; i < defences->count; i++)
        finding_destroy(&defences->moves[i].mate);
    memory_free(defences->moves);
    *defences = (Defences){0};
}
