// All the games in some files and folders, one at a time.
#pragma once

#include "record/reader.h"

enum { MAX_FOLDER_DEPTH = 32 };

typedef struct {
    Record *record; // the visitor may change it
    const char *path;
    const char *name; // the end of `path`: from within the folder given, or the file's own name
    size_t number;    // of the game in its file, from 1
    size_t line;
} CollectedGame;

typedef struct {
    ReadOptions options; // its listener also hears of files that cannot be opened
    const char *skipped; // a file or folder to pass over inside folders, or NULL
    size_t only_game;    // the number of the one game to take from each file, or 0 for all
    bool (*visit)(void *context, const CollectedGame *game); // false stops the reading
    void (*visit_file)(void *context, const char *path); // if set, files are listed and not read
    void *context;
    size_t files, games, failures; // counted along the way
} Collection;

// Folders are read to any depth in the order of names, taking the files whose extension is that of
// some record format.
void collection_read(Collection *collection, char *const *paths, int count);
