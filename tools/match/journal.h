// A ledger on disk: a text file that grows by a line for each game, so that a crash can tear only
// its last line. README.md gives the format.
#pragma once

#include "match/ledger.h"

// Each shard writes its own journal, and a folder may hold any number.
bool journal_is_name(const char *name);

// Fills a ledger that is {0}. It has no players if the journal has not been begun.
bool journal_read(const char *path, Ledger *ledger, Error *error);

// Sets the ledger's identity from its names and schedule, and the lines of settings_describe.
void journal_identify(Ledger *ledger, const char *settings);

// Starts as {0}, which takes games and keeps none.
typedef struct {
    FILE *file;
    Text path;
} Journal;

// Takes the shard's journal for this process alone, creating it if need be. Close it either way.
bool journal_claim(Journal *journal, const char *folder, Shard shard, Error *error);

// Cuts off a torn line, and notes a run of the ledger's match.
bool journal_begin(Journal *journal, const Ledger *ledger, Error *error);

// The same, and adds each of the ledger's games that the journal lacks.
bool journal_catch_up(Journal *journal, const Ledger *ledger, Error *error);

// The game is on the disk when this returns.
bool journal_append(Journal *journal, int64_t index, Entry entry, Error *error);
void journal_close(Journal *journal);
