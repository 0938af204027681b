// Where converted games go: standard output, one file, or a folder with a file for each game.
#pragma once

#include "kifu/command.h"
#include "kifu/overwrite.h"
#include "os/file.h"
#include "record/writer.h"

typedef struct {
    const char *format_name, *path, *encoding_name;
    bool force, quiet;

    Input *input;
    WriteOptions options;
    const PlySelection *selection; // for the formats of one position; NULL for the end
    bool is_folder;
    Codec *codec; // NULL for UTF-8
    // Where only the extension asks for Shift_JIS, any game may yet rule that out. The file is then
    // drafted in both encodings.
    Draft drafts[ENCODING_SHIFT_JIS + 1];
    bool needs_utf8;
    HashTable names; // taken in the folder
    InputFiles input_files;
    bool replaces_input;
    HashTable written; // the games, if so
    Text text, bytes;
    size_t games;
    Losses losses;
    bool failed;
    Error error;
} Destination;

// clang-format off
#define DESTINATION_FLAGS(destination)                                                             \
    {"--to", .string = &(destination).format_name},                                                \
    {"--out", .string = &(destination).path},                                                      \
    {"--encoding", .string = &(destination).encoding_name},                                        \
    {"--force", .present = &(destination).force},                                                  \
    {"--quiet", .present = &(destination).quiet}
// clang-format on

// Settles format, style and encoding from the flags, or refuses the call.
void destination_choose(Destination *destination, Input *input, StyleFlags *style);

// False once nothing more can be written.
bool destination_add(Destination *destination, const CollectedGame *game);

// Completes the output, says what was dropped, and returns the command's exit status.
int destination_finish(Destination *destination);
