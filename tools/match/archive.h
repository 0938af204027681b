// The files of a match's folder: a record for each game, transcripts, and journals.
#pragma once

#include "match/game.h"
#include "match/journal.h"

// Where transcripts go when the match has no folder.
#define ARCHIVE_STRAY_FOLDER "tokin-match-faults"

// The openings that a match took from the book, which may be another by the time it is resumed.
#define ARCHIVE_OPENINGS "book-openings.sfen"

// Makes the folder if need be. Refuses one with games that no journal accounts for.
bool archive_create(const char *folder, Error *error);

void archive_format_record(const Record *record, Text *text);
void archive_transcript_path(const char *folder, int64_t index, Color color, Text *path);

// Adds the headers to the game's record and writes it, with a transcript for each side that is to
// blame. Whatever an interrupted attempt at the same game left is replaced.
bool archive_save(MatchGame *game, const Pairing *pairing, const Journal *journal,
                  const char *started, Error *error);

// Copies a game's record and any transcripts. To "-", prints the record.
bool archive_copy(const char *from, const char *to, int64_t index, Error *error);
bool archive_copy_openings(const char *from, const char *to, Error *error);

// Removes the half-written files that a killed run of this shard left.
void archive_sweep(const char *folder, Shard shard);

// Calls `visit` on each journal in the folder that has been begun, and names it in any error.
bool archive_visit_journals(const char *folder,
                            bool (*visit)(const Journal *journal, void *context, Error *error),
                            void *context, Error *error);

// Says so if an engine's program file is not the one that played the other journal's games.
void archive_note_other_builds(const Journal *journal, const Journal *other);
