// An input is never replaced by less than it held. This compares the games in the two, so it does
// not matter which flag or format would drop something.
#pragma once

#include "kifu/command.h"
#include "kifu/hash_table.h"

// The files that a command names, or finds in the folders that it names. Starts as {0}.
typedef struct {
    bool is_listed;
    Text paths;        // each ended by a NUL
    HashTable by_size; // how many have a size, and where the path of each starts
} InputFiles;

void input_files_destroy(InputFiles *files);
bool input_files_include(InputFiles *files, const Input *input, const char *path);

// Counts the games in some text that is being written.
void count_written_games(HashTable *written, const Text *text, const PieceLetters *letters);

// Whether all that the file holds is among the games counted, which it uses up.
bool keeps_all_of(HashTable *written, const char *path, const Input *input, Error *error);
