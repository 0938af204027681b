// Tokin's own training data: a header, then one checked record a game. README.md gives the format.
#pragma once

#include "train/labelled_game.h"

enum { DATA_VERSION = 1, DATA_HEADER_SIZE = 16 };

typedef enum { READ_GAME, READ_END, READ_CUT_SHORT, READ_FAILED } ReadStatus;

bool data_has_magic(const uint8_t *bytes, size_t size);

// `recipe` is a checksum of the settings that made the file.
bool data_read_header(FILE *file, uint32_t *recipe, Error *error);

// Checks every move. `buffer` is scratch space. Both failures fill in the error.
ReadStatus data_read_game(FILE *file, Text *buffer, LabelledGame *game, Error *error);

// Adds games to a file that an earlier, perhaps killed, run may have begun.
typedef struct {
    const char *path;
    FILE *file;
    Text buffer;
    uint64_t *earlier; // the numbers of the games already there, sorted
    size_t earlier_count;
} DataWriter;

// Refuses a file made with another recipe. Drops a last game that was only half written.
bool data_writer_open(DataWriter *writer, const char *path, uint32_t recipe, Error *error);
bool data_writer_has(const DataWriter *writer, uint64_t number);
bool data_writer_add(DataWriter *writer, const LabelledGame *game, Error *error);
void data_writer_close(DataWriter *writer);
