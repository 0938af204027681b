// What the record tests share. Each function fails the test if its input is wrong.
#pragma once

#include "os/random.h"
#include "record/reader.h"
#include "record/writer.h"

// The first game in the text. Like the strings below, it lasts until the next call.
Record *parsed(const char *text);

// The main line as USI moves, such as "7g7f 3c3d".
const char *moves_of(const Record *record);

const char *written(const Record *record, Format format);

// Every fault of every game in the text, a line each, as "3: error: move 2, ...".
const char *faults_of(const char *text);

// The main lines of all games in the text, with " | " between them.
const char *games_of(StringView bytes);

// Appends all that a format can hold of the record, in a form for comparing.
void describe(const Record *record, Format format, Text *text);

// A game of random moves with variations, fouls, finishes, times, evaluations and awkward text.
void random_record(Record *record, Random *random);

// Visits one in `stride` of the public games, or all of them if TOKIN_ALL_GAMES is set. Returns how
// many that was.
int visit_public_games(int stride, void (*visit)(const Record *record));

// Fails unless the record reads back the same from the format.
void check_round_trip(const Record *record, const WriteOptions *options);

// A position in which several pieces of one kind stand close together, as notation finds hardest.
Position crowded_position(Random *random);
