// Reads games from a file of any format and encoding, telling both from the bytes. Only one game is
// in memory at a time.
#pragma once

#include "record/fault.h"
#include "record/record.h"
#include "record/western.h"

// May be NULL wherever it is asked for.
typedef struct {
    const PieceLetters *letters; // of Western moves
    FaultListener listener;      // hears of every fault, where an Error has only a game's first
} ReadOptions;

typedef struct RecordReader RecordReader;

// "-" is standard input. The path or name must outlast the reader.
RecordReader *record_reader_open(const char *path, const ReadOptions *options, Error *error);
RecordReader *record_reader_open_bytes(const char *name, StringView bytes,
                                       const ReadOptions *options);
void record_reader_close(RecordReader *reader);

typedef enum { RECORD_READ, RECORD_END, RECORD_FAILED } RecordStatus;

// An error names the file, the line and the cause. After one, the next call goes on with the next
// game. A file without a game is an error too.
RecordStatus record_reader_next(RecordReader *reader, Record *record, Error *error);

// Whether the file so far had text that is in no record, such as a title.
bool record_reader_dropped_text(const RecordReader *reader);

// The file as messages call it.
const char *record_reader_name(const RecordReader *reader);

// The line on which the latest game began.
size_t record_reader_line(const RecordReader *reader);

// The first game of a file, or of some bytes.
bool record_load(const char *path, Record *record, Error *error);
bool record_parse(const char *name, StringView bytes, Record *record, Error *error);
