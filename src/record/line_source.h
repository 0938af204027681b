// The lines of a record file in UTF-8, whatever its encoding and line ends, with a way to look
// ahead. Control characters other than tabs read as blanks, as do no-break spaces. A terminal's
// colour codes are dropped.
#pragma once

#include "os/error.h"
#include "record/codec.h"

#include <stdio.h>

enum { SOURCE_LINE_LIMIT = 64 << 20 };

// What one game may take up, with all that is passed over in it. This ends an endless file.
enum { SOURCE_GAME_LINES = 5000000, SOURCE_GAME_BYTES = 256 << 20 };

typedef struct {
    size_t offset, number;
} LineSourceMark;

typedef struct {
    const char *name;
    size_t number;       // of the line given last
    size_t damaged_line; // the first with bytes that no encoding explains, or 0
    bool failed;         // if so, the lines ended early and `failure` says why
    Error failure;
    size_t game_lines, game_bytes; // the reader starts these anew for each game

    FILE *file;        // NULL once `raw` has all that is left
    Encoding encoding; // UTF-8 until the file shows that it is not
    Codec *codecs[ENCODING_COUNT];
    Text raw; // bytes not yet split into lines, from raw_offset on
    size_t raw_offset;
    bool after_carriage_return;
    Text lines; // each ended by a NUL; those from `offset` on are still to be given
    size_t offset, latest_offset;
    size_t unread_end; // of a line given back, which may hold many games and is not measured again
    bool marked;
} LineSource;

// The name, for messages, must outlast the source.
bool line_source_open(LineSource *source, const char *path, Error *error);
void line_source_open_bytes(LineSource *source, const char *name, StringView bytes);
void line_source_close(LineSource *source);

// Ends the lines early, for this reason unless there is one already.
void line_source_fail(LineSource *source, const char *format, ...) MESSAGE_LIKE(2, 3);

// NULL at the end. The line lasts until the next call.
const char *line_source_next(LineSource *source);

// Has the line just given come once more.
void line_source_unread(LineSource *source);

// The same, but only from `rest`, a place in that line.
void line_source_unread_rest(LineSource *source, const char *rest);

// To look ahead, take a mark, read lines, and rewind to it. Marks do not nest.
LineSourceMark line_source_mark(LineSource *source);
void line_source_rewind(LineSource *source, LineSourceMark mark);
