#include "usi/experience.h"

#include "os/memory.h"

#include <stdlib.h>

enum {
    DEEP = 12, // a shallower result is quicker to find again than to keep
    LOST_SCORE =
        -2000, // what a lost game counts as, so that a mate does not swamp the moves before
    LEAST_REGRET = 100,
};

void experience_destroy(Experience *experience) {
    lessons_close(&experience->lessons);
    free(experience->decisions);
}

void experience_censor(const Experience *experience, const Position *position, BookEntry *entry) {
    const BookEntry *regrets = book_table_find(&experience->lessons.regrets, position);
    for (int i = 0; i < entry->count; i++) {
        const BookMove *regret = book_entry_find(regrets, entry->moves[i].move);
        entry->moves[i].is_forbidden |= regret && regret->is_forbidden;
    }
}

void experience_advise(Experience *experience, SearchRequest *request) {
    const Position *position = &request->game->position;
    const BookEntry *regrets = book_table_find(&experience->lessons.regrets, position);
    request->ceilings = experience->ceilings;
    for (int i = 0; regrets && i < regrets->count; i++)
        experience->ceilings[request->ceiling_count++] = (Ceiling){
            regrets->moves[i].move, clamp_int(regrets->moves[i].score, -EVAL_LIMIT, EVAL_LIMIT)};

    // The earlier search knew nothing of this game's repetitions.
    const BookEntry *results = book_table_find(&experience->lessons.results, position);
    if (!results || book_entry_find(regrets, results->moves[0].move) ||
        game_occurrences(request->game) > 1 ||
        game_plies_to_foul(request->game, results->moves[0].move))
        return;
    const BookMove *known = &results->moves[0];
    experience->recalled = (Line){.score = clamp_int(known->score, -EVAL_LIMIT, EVAL_LIMIT),
                                  .depth = known->depth,
                                  .selective_depth = known->depth,
                                  .length = 1,
                                  .moves = {known->move}};
    request->recalled = &experience->recalled;
}

void experience_note(Experience *experience, const Position *position, const SearchResult *result,
                     bool is_from_book) {
    if (experience->lessons.path.length == 0)
        return;
    // A wrong guess in pondering, or a move taken back, never happened.
    while (experience->count > 0 &&
           experience->decisions[experience->count - 1].position.move_number >=
               position->move_number)
        experience->count--;
    if (result->choice != CHOICE_MOVE)
        return;
    experience->decisions = memory_grow(experience->decisions, &experience->capacity,
                                        experience->count + 1, sizeof(Decision));
    const Line *line = &result->line;
    experience->decisions[experience->count++] = (Decision){*position,
                                                            {.move = line->moves[0],
                                                             .reply = result->expected_reply,
                                                             .score = (int16_t)line->score,
                                                             .depth = (uint8_t)line->depth},
                                                            is_from_book};
}

static void keep_deep_results(Experience *experience) {
    for (size_t i = 0; i < experience->count; i++) {
        const Decision *decision = &experience->decisions[i];
        const BookEntry *known = book_table_find(&experience->lessons.results, &decision->position);
        if (!decision->is_from_book && decision->choice.depth >= DEEP &&
            !score_is_proven(decision->choice.score) &&
            (!known || known->moves[0].depth < decision->choice.depth))
            lessons_add(&experience->lessons, LESSON_RESULT, &decision->position, decision->choice);
    }
}

// In hindsight a move was worth a blend of the scores that followed it, down to the loss. Where
// that is well under what was thought at the time, the next search will look for another move.
static void keep_regrets(Experience *experience) {
    const Color loser = experience->decisions[experience->count - 1].position.side;
    bool book_is_blamed = false;
    int hindsight = LOST_SCORE;
    for (size_t i = experience->count; i-- > 0;) {
        const Decision *decision = &experience->decisions[i];
        if (decision->position.side != loser)
            continue;
        BookMove regret = decision->choice;
        const int thought = clamp_int(regret.score, LOST_SCORE, -LOST_SCORE);
        regret.score = (int16_t)hindsight;
        if (decision->is_from_book && !book_is_blamed)
            lessons_add(&experience->lessons, LESSON_LOST_LINE, &decision->position, regret);
        else if (hindsight <= thought - LEAST_REGRET)
            lessons_add(&experience->lessons, LESSON_REGRET, &decision->position, regret);
        book_is_blamed |= decision->is_from_book;
        hindsight += (thought - hindsight) / 4;
    }
}

bool experience_end_game(Experience *experience, GameEnd end, Error *error) {
    if (experience->lessons.path.length == 0)
        return true;
    keep_deep_results(experience);
    if (experience->count > 0 &&
        (end == GAME_LOST ||
         (end == GAME_END_UNTOLD &&
          experience->decisions[experience->count - 1].choice.score <= LOST_SCORE)))
        keep_regrets(experience);
    experience->count = 0;
    return lessons_sync(&experience->lessons, error);
}
