// Reads labelled games from a file of any kind that the trainer takes.
#pragma once

#include "train/data_file.h"

typedef enum { SOURCE_TOKIN, SOURCE_PACKED_SFEN, SOURCE_GAME_LIST } SourceKind;

typedef struct {
    const char *path;
    SourceKind kind;
    FILE *file;
    GameList list;
    Text buffer;
    uint64_t games_read;
    uint64_t packed_game; // PackedSfenValue has no games, so they are told by the move numbers
    int last_move_number;
} Source;

// Our own data is told by its first bytes, PackedSfenValue by a name ending in .psv or .bin, and
// anything else is taken for a game list, as is standard input.
bool source_open(Source *source, const char *path, Error *error);
void source_close(Source *source);

// Our own file may end in half a game, from a run that was killed or is still going. That is
// READ_CUT_SHORT, with a message, and all the games before it are good.
ReadStatus source_next(Source *source, LabelledGame *game, Error *error);
