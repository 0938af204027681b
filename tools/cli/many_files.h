// For commands that read many files and write one for each game.
#pragma once

#include "cli/hash_table.h"
#include "record/collection.h"

// Files that must not be written over. Starts as {0}.
typedef struct {
    bool is_listed;
    Text paths;        // each ended by a NUL
    HashTable by_size; // how many have a size, and where the path of each starts
} InputFiles;

void input_files_destroy(InputFiles *files);
void input_files_add(InputFiles *files, const char *path);

// Adds the files that a Collection would read.
void input_files_list(InputFiles *files, char *const *paths, int count, const char *skipped);

// However the path is spelt.
bool input_files_have(InputFiles *files, const char *path);

// False if the name has been taken before. Case does not count, as on some file systems.
bool output_name_take(HashTable *taken, const char *name);

// Appends a name for the game's output, without an extension, and takes it. "a/game.kif" gives
// "a/game", then "a/game-2". If "a/game.ki2" comes later, it gives "a/game~2".
void output_name_choose(HashTable *taken, const CollectedGame *game, Text *name);

// Whether the file has just these bytes.
bool file_holds(const char *path, const Text *bytes);
