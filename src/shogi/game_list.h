// Text files of openings or games, one a line, as game_parse reads them. After a tab may come the
// result (1-0, 0-1, 1/2-1/2 or *). Blank lines, lines that start with "#", and titles above the
// first game are passed over, up to a million in a row.
#pragma once

#include "os/line_reader.h"
#include "shogi/game.h"

typedef struct {
    const char *path;
    LineReader lines;
    size_t games_read;
    Game game; // the one read last, and its result
    GameResult result;
} GameList;

typedef enum { GAME_LIST_READ, GAME_LIST_END, GAME_LIST_FAILED } GameListStatus;

bool game_list_open(GameList *list, const char *path, Error *error);
void game_list_close(GameList *list);

// An error names the file and line. A file without a game is an error too.
GameListStatus game_list_next(GameList *list, Error *error);
