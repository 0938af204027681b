#include "engine/learner.h"

#include "os/memory.h"

enum {
    DEEP = 12, // a shallower result is quicker to find again than to keep
    LOST_SCORE =
        -2000, // what a lost game counts as, so that a mate does not swamp the moves before
    LEAST_REGRET = 100,
};

void learner_destroy(Learner *learner) {
    learning_close(&learner->file);
    memory_free(learner->played);
}

void learner_ban_lost_lines(const Learner *learner, const Position *position, BookEntry *entry) {
    const BookEntry *regrets = book_table_find(&learner->file.regrets, position);
    for (int i = 0; i < entry->count; i++) {
        const BookMove *regret = book_entry_find(regrets, entry->moves[i].move);
        entry->moves[i].is_forbidden |= regret && regret->is_forbidden;
    }
}

void learner_advise(Learner *learner, SearchRequest *request) {
    const Position *position = &request->game->position;
    const BookEntry *regrets = book_table_find(&learner->file.regrets, position);
    request->caps = learner->caps;
    for (int i = 0; regrets && i < regrets->count; i++)
        learner->caps[request->cap_count++] = (ScoreCap){
            regrets->moves[i].move, clamp_int(regrets->moves[i].score, -EVAL_LIMIT, EVAL_LIMIT)};

    // The earlier search knew nothing of this game's repetitions.
    const BookEntry *results = book_table_find(&learner->file.results, position);
    if (!results || book_entry_find(regrets, results->moves[0].move) ||
        game_occurrences(request->game) > 1 ||
        game_plies_to_foul(request->game, results->moves[0].move))
        return;
    const BookMove *known = &results->moves[0];
    learner->recalled = (PvLine){.score = clamp_int(known->score, -EVAL_LIMIT, EVAL_LIMIT),
                                 .depth = known->depth,
                                 .seldepth = known->depth,
                                 .length = 1,
                                 .moves = {known->move}};
    request->recalled = &learner->recalled;
}

void learner_note(Learner *learner, const Position *position, const SearchResult *result,
                  bool is_from_book) {
    if (learner->file.path.length == 0)
        return;
    // A wrong guess in pondering, or a move taken back, never happened.
    while (learner->count > 0 &&
           learner->played[learner->count - 1].position.move_number >= position->move_number)
        learner->count--;
    if (result->choice != CHOICE_MOVE)
        return;
    learner->played =
        memory_grow(learner->played, &learner->capacity, learner->count + 1, sizeof(PlayedMove));
    const PvLine *line = &result->line;
    learner->played[learner->count++] = (PlayedMove){*position,
                                                     {.move = line->moves[0],
                                                      .reply = result->ponder_move,
                                                      .score = (int16_t)line->score,
                                                      .depth = (uint8_t)line->depth},
                                                     is_from_book};
}

static void keep_deep_results(Learner *learner) {
    for (size_t i = 0; i < learner->count; i++) {
        const PlayedMove *played = &learner->played[i];
        const BookEntry *known = book_table_find(&learner->file.results, &played->position);
        if (!played->is_from_book && played->choice.depth >= DEEP &&
            !score_is_proven(played->choice.score) &&
            (!known || known->moves[0].depth < played->choice.depth))
            learning_add(&learner->file, LEARNING_RESULT, &played->position, played->choice);
    }
}

// In hindsight a move was worth a blend of the scores that followed it, down to the loss. Where
// that is well under what was thought at the time, the next search will look for another move.
static void keep_regrets(Learner *learner) {
    const Color loser = learner->played[learner->count - 1].position.side;
    bool book_is_blamed = false;
    int hindsight = LOST_SCORE;
    for (size_t i = learner->count; i-- > 0;) {
        const PlayedMove *played = &learner->played[i];
        if (played->position.side != loser)
            continue;
        BookMove regret = played->choice;
        const int thought = clamp_int(regret.score, LOST_SCORE, -LOST_SCORE);
        regret.score = (int16_t)hindsight;
        if (played->is_from_book && !book_is_blamed)
            learning_add(&learner->file, LEARNING_LOST_LINE, &played->position, regret);
        else if (hindsight <= thought - LEAST_REGRET)
            learning_add(&learner->file, LEARNING_REGRET, &played->position, regret);
        book_is_blamed |= played->is_from_book;
        hindsight += (thought - hindsight) / 4;
    }
}

bool learner_end_game(Learner *learner, GameResult result, Error *error) {
    if (learner->file.path.length == 0)
        return true;
    keep_deep_results(learner);
    const PlayedMove *last = learner->count > 0 ? &learner->played[learner->count - 1] : NULL;
    if (last &&
        (result == RESULT_UNKNOWN ? last->choice.score <= LOST_SCORE
                                  : result == game_result_win(color_other(last->position.side))))
        keep_regrets(learner);
    learner->count = 0;
    return learning_sync(&learner->file, error);
}
