// The files of a match's folder: a record for each game, transcripts, and journals.
#pragma once

#include "match/bout.h"
#include "match/ledger.h"

// Where transcripts go when the match has no folder.
#define ARCHIVE_STRAY_FOLDER "tokin-match-faults"

void archive_transcript_path(const char *folder, int64_t index, Color color, Text *path);

// Adds the headers to the bout's record and writes it, with a transcript for each side that is to
// blame. Whatever an interrupted attempt at the same game left is replaced.
bool archive_save(Bout *bout, const Fixture *fixture, const Ledger *ledger, const char *started,
                  Error *error);

// Copies a game's record and any transcripts.
bool archive_copy(const char *from, const char *to, int64_t index, Error *error);

// Removes the half-written files that a killed run of this shard left.
void archive_sweep(const char *folder, Shard shard);

// Calls `visit` on each journal in the folder that has been begun, and names it in any error.
bool archive_visit_journals(const char *folder,
                            bool (*visit)(const Ledger *ledger, void *context, Error *error),
                            void *context, Error *error);

// Says so if an engine's program file is not the one that played the other ledger's games.
void archive_note_other_builds(const Ledger *ledger, const Ledger *other);
