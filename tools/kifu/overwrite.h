// An input is never replaced by less than it held. This compares the games in the two, so it does
// not matter which flag or format would drop something.
#pragma once

#include "cli/many_files.h"
#include "kifu/command.h"

// Whether the command names the file, or finds it in a folder that it names.
bool input_files_include(InputFiles *files, const Input *input, const char *path);

// Counts the games in some text that is being written.
void count_written_games(HashTable *written, const Text *text, const PieceLetters *letters);

// Whether all that the file holds is among the games counted, which it uses up.
bool keeps_all_of(HashTable *written, const char *path, const Input *input, Error *error);
