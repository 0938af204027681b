#include "train/player.h"

#include "os/memory.h"
#include "shogi/movegen.h"

#include <stdlib.h>

enum {
    LONGEST_GAME = 400, // in plies after the opening
    // An adjudicated game ends after such a lead for so many plies.
    DECISIVE_SCORE = 2500,
    DECISIVE_PLIES = 4,
};

static const Rules rules = {IMPASSE_27_POINTS_HANDICAP, 0};

Player *player_create(const Weights *weights, uint64_t soft_nodes, uint64_t nodes) {
    Error unused;
    Player *player = memory_zeroed(1, sizeof *player);
    *player = (Player){engine_create(weights, &unused),
                       .limits = {.soft_nodes = soft_nodes, .nodes = nodes}};
    if (!player->engine ||
        !engine_set_hash(player->engine, (size_t)min_int64(1 + (int64_t)nodes / 16000, 256),
                         &unused)) {
        player_destroy(player);
        return NULL;
    }
    // Proven scores are not trained on, so the solver's time would be wasted.
    Tuning tuning = tuning_defaults();
    tuning.mate_share = 0;
    player_tune(player, tuning);
    return player;
}

void player_destroy(Player *player) {
    if (player)
        engine_destroy(player->engine);
    free(player);
}

void player_tune(Player *player, Tuning tuning) {
    EngineOptions options = engine_default_options();
    options.rules = rules;
    options.analyse = true;
    options.tuning = tuning;
    engine_set_options(player->engine, &options);
}

SearchResult player_search(Player *player, const Game *game) {
    return engine_search(player->engine, game, &player->limits, &player->observer);
}

static Label label_of(const Position *position, Move played, const PvLine *best) {
    if (best->length == 0)
        return (Label){played, SCORE_NONE, false};
    return (Label){played, (int16_t)best->score, movegen_is_noisy(position, best->moves[0])};
}

Label player_label(Player *player, const Game *game, Move played) {
    const SearchResult result = player_search(player, game);
    return label_of(&game->position, played, &result.line);
}

static GameResult play_out(Player *const players[COLOR_COUNT], Game *game, bool adjudicates,
                           LabelledGame *record) {
    int streak = 0; // of decisive scores, negative if they favour White
    while (game->length < LONGEST_GAME) {
        const Outcome outcome = game_outcome(game, rules);
        if (outcome.ending != ENDING_NONE)
            return outcome.winner == COLOR_COUNT ? RESULT_DRAW : game_result_win(outcome.winner);
        const Color mover = game->position.side;
        const SearchResult result = player_search(players[mover], game);
        if (result.choice == CHOICE_DECLARE)
            return game_result_win(mover);
        labelled_game_add(record, label_of(&game->position, result.line.moves[0], &result.line));
        game_play(game, result.line.moves[0]);

        const int lead = mover == BLACK ? result.line.score : -result.line.score;
        streak = lead >= DECISIVE_SCORE    ? max_int(streak, 0) + 1
                 : lead <= -DECISIVE_SCORE ? min_int(streak, 0) - 1
                                           : 0;
        if (adjudicates && abs(streak) >= DECISIVE_PLIES)
            return game_result_win(streak > 0 ? BLACK : WHITE);
    }
    return RESULT_DRAW;
}

void player_play_game(Player *const players[COLOR_COUNT], bool adjudicates, LabelledGame *record) {
    Game game = {0};
    game_reset(&game, &record->start);
    record->length = 0;
    record->result = play_out(players, &game, adjudicates, record);
    game_destroy(&game);
}
