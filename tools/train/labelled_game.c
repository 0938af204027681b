#include "train/labelled_game.h"

#include "os/memory.h"

#include <stdlib.h>

void labelled_game_destroy(LabelledGame *game) {
    free(game->labels);
    *game = (LabelledGame){0};
}

void labelled_game_add(LabelledGame *game, Label label) {
    game->labels = memory_grow(game->labels, &game->capacity, game->length + 1, sizeof label);
    game->labels[game->length++] = label;
}

void labelled_game_set(LabelledGame *game, const Game *plain) {
    game->start = plain->start;
    game->length = 0;
    for (size_t i = 0; i < plain->length; i++)
        labelled_game_add(game, (Label){plain->moves[i], SCORE_NONE, false});
}
