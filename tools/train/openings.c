#include "train/openings.h"

#include "os/memory.h"
#include "search/see.h"
#include "shogi/handicap.h"
#include "shogi/movegen.h"

#include <stdlib.h>

enum { MAX_OPENINGS = 5000000 };

static bool has_entered(const Position *position, Color color) {
    const Square king = position->kings[color];
    return king != NO_SQUARE && bitboard_has(bitboard_promotion_zone(color), king);
}

static void note_entered_kings(Openings *openings, size_t index) {
    const LabelledGame *game = &openings->games[index];
    Position position = game->start;
    for (size_t plies = 0; plies <= game->length; plies++) {
        if (has_entered(&position, BLACK) || has_entered(&position, WHITE)) {
            openings->entered = memory_grow(openings->entered, &openings->entered_capacity,
                                            openings->entered_count + 1, sizeof(OpeningPoint));
            openings->entered[openings->entered_count++] = (OpeningPoint){index, plies};
        }
        if (plies < game->length)
            position_play(&position, game->labels[plies].move);
    }
}

bool openings_read(Openings *openings, const char *path, Error *error) {
    GameList list;
    if (!game_list_open(&list, path, error))
        return false;
    size_t capacity = 0;
    GameListStatus status;
    while ((status = game_list_next(&list, error)) == GAME_LIST_READ) {
        if (openings->count == MAX_OPENINGS) {
            error_format(error, "%s: more openings than the limit of %d", path, MAX_OPENINGS);
            break;
        }
        openings->games =
            memory_grow(openings->games, &capacity, openings->count + 1, sizeof(LabelledGame));
        LabelledGame *opening = &openings->games[openings->count++];
        *opening = (LabelledGame){0};
        labelled_game_set(opening, &list.game);
        note_entered_kings(openings, openings->count - 1);
        openings->key = 3 * openings->key + position_key(&list.game.position);
    }
    game_list_close(&list);
    return status == GAME_LIST_END;
}

void openings_destroy(Openings *openings) {
    for (size_t i = 0; i < openings->count; i++)
        labelled_game_destroy(&openings->games[i]);
    free(openings->games);
    free(openings->entered);
    *openings = (Openings){0};
}

static Position position_after(const LabelledGame *game, size_t plies) {
    Position position = game->start;
    for (size_t i = 0; i < plies; i++)
        position_play(&position, game->labels[i].move);
    return position;
}

Position openings_pick_end(const Openings *openings, Random *random) {
    if (openings->count == 0)
        return handicap_position(HANDICAP_NONE);
    const LabelledGame *game = &openings->games[random_below(random, openings->count)];
    return position_after(game, game->length);
}

Position openings_pick_point(const Openings *openings, Random *random) {
    if (openings->count == 0)
        return handicap_position(HANDICAP_NONE);
    // Earlier points are likelier: the end of a game is decided, and self-play gets there anyway.
    const LabelledGame *game = &openings->games[random_below(random, openings->count)];
    return position_after(game, random_below(random, 1 + random_below(random, game->length + 1)));
}

Position openings_pick_any_point(const Openings *openings, Random *random) {
    if (openings->count == 0)
        return handicap_position(HANDICAP_NONE);
    const LabelledGame *game = &openings->games[random_below(random, openings->count)];
    return position_after(game, random_below(random, game->length + 1));
}

Position openings_pick_entered(const Openings *openings, Random *random) {
    const OpeningPoint point = openings->entered[random_below(random, openings->entered_count)];
    return position_after(&openings->games[point.game], point.plies);
}

// Mostly moves that give nothing away, so that the game is still worth playing.
static void play_random_move(Position *position, Random *random) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    for (int tries = 4; count > 0; tries--) {
        const Move move = moves[random_below(random, (uint64_t)count)];
        if (tries == 0 ||
            (!movegen_is_skipped(position, move) && see_at_least(position, move, -200))) {
            position_play(position, move);
            return;
        }
    }
}

void openings_stray(Position *position, int64_t most, Random *random) {
    for (uint64_t left = (uint64_t)most - random_below(random, (uint64_t)most / 2 + 1); left > 0;
         left--)
        play_random_move(position, random);
}
